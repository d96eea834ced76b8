"""What every registered solver must do, plugins included."""

import math
import random
from functools import cache

import pytest

from kenzan.models import Maze, Sliding, Sudoku, verify
from kenzan.models.problem import TASKS, solution_key
from kenzan.models.schema import puzzle_from
from kenzan.solvers import Run, Unfinished, solve
from kenzan.solvers.registry import get_solver, kinds_taken, solver_class, solver_names

import support.classic
import support.maze
import support.models
import support.sliding
import support.sudoku
from support import cases

ORACLES = {
    "maze": support.maze,
    "model": support.models,
    "sliding": support.sliding,
    "sudoku": support.sudoku,
}
# `minizinc` starts a process for each model, and has a smaller suite of its own.
BUILT_IN = [name for name in solver_names() if name != "minizinc"]
PAIRS = [(s, k) for s in BUILT_IN for k in ORACLES if k in (kinds_taken(solver_class(s)) or [k])]
FAMILIES = ORACLES | {"classic": support.classic}
TRIALS = [(solver, kind) for solver, kind in PAIRS if solver != "bitboard"]
TRIALS += [(solver, "classic") for solver, kind in PAIRS if kind == "sudoku"]
# These prove only some answers, and say so.
MAY_GIVE_UP = {"logic", "constructive"}
PUZZLES_EACH = 15


@cache
def sample(kind, seed):
    puzzle = FAMILIES[kind].random_puzzle(random.Random(seed))
    return puzzle, FAMILIES[kind].all_solutions(puzzle)


def assert_right(result, puzzle, truth):
    keys = {solution_key(solution) for solution, _ in truth}
    given = list(map(solution_key, result.solutions))
    assert result.status in ("solved", "unsolvable", "unknown"), result.reason
    assert len(set(given)) == len(given)
    assert all(verify(puzzle, solution) for solution in result.solutions)
    assert (result.count is None) == (result.task in ("one", "best"))
    if not result.complete:
        assert result.reason and result.status != "unsolvable"
        assert (result.count or 0) <= len(truth)
        return
    assert result.status == ("solved" if truth else "unsolvable")
    shown = {"one": 1, "best": 1, "unique": 2, "count": 0, "all": math.inf}[result.task]
    assert len(given) == min(shown, len(truth))
    if not (result.task == "one" and puzzle.counts_cheapest):
        assert set(given) <= keys
    if result.count is not None:
        assert result.count == (min(len(truth), 2) if result.task == "unique" else len(truth))
    if result.task == "best" and truth and truth[0][1] is not None:
        assert result.cost == (max if puzzle.maximizes else min)(cost for _, cost in truth)


@pytest.mark.parametrize(("solver", "kind"), TRIALS)
def test_agrees_with_brute_force_on_every_task(solver, kind):
    taken = 0
    for seed in range(30 * PUZZLES_EACH):
        puzzle = FAMILIES[kind].random_puzzle(random.Random(seed))
        tasks = [
            t for t in TASKS if not (puzzle.ill_posed(t) or get_solver(solver).refusal(puzzle, t))
        ]
        for task in tasks:
            result = solve(puzzle, solver, task, timeout=60)
            assert_right(result, *sample(kind, seed))
            assert result.complete or solver in MAY_GIVE_UP, (seed, task, result.reason)
        if (taken := taken + bool(tasks)) == PUZZLES_EACH:
            return
    pytest.fail(f"{solver} took only {taken} of the random puzzles")


@pytest.mark.parametrize("case", cases(), ids=lambda case: case["puzzle"]["name"])
def test_known_cases(case):
    puzzle, expect = puzzle_from(case["puzzle"]), case["expect"]
    questions = {"count": "count", "best_cost": "best", "nodes": "all"}
    for key, task in questions.items():
        if key not in expect:
            continue
        finished = set()
        for name in (name for name in BUILT_IN if name != "auto"):
            solver = get_solver(name)
            if solver.refusal(puzzle, task) or (
                name != "cpsat" and solver.impractical(puzzle, task)
            ):
                continue
            if puzzle.name == "hardest-8" and name in ("search", "sat"):
                continue  # they take seconds, and the test of the examples has them solve it
            result = solve(puzzle, name, task, timeout=120)
            assert result.status != "error", result.reason
            if result.complete:
                finished.add(name)
                nodes = sorted(solution.get("nodes", []) for solution in result.solutions)
                answers = {"count": result.count, "best_cost": result.cost, "nodes": nodes}
                assert answers[key] == expect[key], name
        assert "cpsat" in finished
        assert any(kinds_taken(solver_class(name)) for name in finished), "no specialist finished"


def endless(kind):
    """A puzzle whose task no solver could finish, or fail to notice the clock on."""
    if kind == "sudoku":
        return Sudoku(size=9), "count"
    if kind == "maze":
        rows = ["." * 19] * 19
        return Maze(grid=["S" + rows[0][1:], *rows[1:-1], rows[0][1:] + "G"]), "count"
    if kind == "sliding":
        tiles = [*range(35, 2, -1), 1, 2, 0]
        return Sliding(board=[tiles[i : i + 6] for i in range(0, 36, 6)]), "best"
    variables = {"q": {"min": 1, "max": 30, "shape": [30]}}
    data = {"kind": "model", "variables": variables, "rules": [{"require": "distinct(q)"}]}
    return puzzle_from(data), "count"


@pytest.mark.parametrize(("solver", "kind"), PAIRS)
def test_a_limit_that_runs_out_is_never_an_answer(solver, kind):
    puzzle, task = endless(kind)
    result = solve(puzzle, solver, task, timeout=0.2)
    assert not result.complete
    assert result.status in ("solved", "unknown", "unsupported")
    assert result.reason


class Interrupted(Run):
    """Ctrl-C, as Python raises it in the main thread."""

    def tick(self):
        if self.seconds > 0.1:
            raise KeyboardInterrupt


@pytest.mark.parametrize(("solver", "kind"), [pair for pair in PAIRS if pair[0] != "auto"])
def test_ctrl_c_is_not_swallowed(solver, kind):
    puzzle, task = endless(kind)
    engine = get_solver(solver)
    if engine.refusal(puzzle, task):
        assert solve(puzzle, solver, task).status == "unsupported"
        return
    engine.prepare(puzzle, task)
    with pytest.raises(
        (KeyboardInterrupt, Unfinished) if solver in MAY_GIVE_UP else KeyboardInterrupt
    ):
        engine.solve(puzzle, Interrupted(puzzle, task))


@pytest.mark.parametrize(
    "solver", [name for name in solver_names() if kinds_taken(solver_class(name))]
)
def test_specialists_refuse_other_kinds_and_never_ignore_a_rule(solver):
    boards = {
        "sudoku": Sudoku(size=9),
        "maze": Maze(start=1, goal=2, edges=[[1, 2]]),
        "sliding": Sliding(board="1 2/0 3", rules=[{"max_moves": 3}]),
    }
    own = boards.pop(max(boards.keys() & kinds_taken(solver_class(solver)))).with_rules(
        {"require": "1 == 2"}
    )
    for task in TASKS:
        assert solve(own, solver, task, timeout=30).status in ("unsupported", "unsolvable")
        assert {solve(other, solver, task).status for other in boards.values()} == {"unsupported"}
