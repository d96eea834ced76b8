"""`bfs`, `auto` and the general solvers on the sliding model, against brute force."""

import csv
import random
import subprocess
import sys

import pytest

from kenzan.generate.sliding.generator import solvable, solved_board
from kenzan.models import Sliding
from kenzan.solvers import Run, Unfinished, solve
from kenzan.solvers.sliding.bfs import Bfs, layers
from kenzan.solvers.sliding.states import States

from support import public_data
from support import sliding as truth

SOLVERS = ["bfs", "exhaustive", "cpsat", "cpsat,encoding=declarative"]


def shuffled(size, seed=0):
    return solvable(random.Random(seed), solved_board(size, size))


def assert_agrees(puzzle, solver, expected, tasks=("all", "count", "unique", "best", "one")):
    plans = sorted(solution["moves"] for solution, _ in expected)
    for task in tasks:
        result = solve(puzzle, solver, task, timeout=60)
        found = sorted(solution["moves"] for solution in result.solutions)
        assert result.complete, (puzzle, result)
        assert result.status == ("solved" if plans else "unsolvable"), (puzzle, result)
        assert task == "one" or set(found) <= set(plans), (puzzle, result)
        assert task != "all" or found == plans, (puzzle, result)
        counts = {"all": len(plans), "count": len(plans), "unique": min(len(plans), 2)}
        assert result.count == counts.get(task), (puzzle, result)


@pytest.mark.parametrize(
    ("solver", "seeds", "tasks"),
    [
        ("bfs", 150, ("all", "count", "unique", "best", "one")),
        ("exhaustive", 150, ("all", "best")),
        ("cpsat", 120, ("all",)),
        ("cpsat,encoding=declarative", 40, ("all",)),
        ("constraint", 30, ("all",)),
    ],
)
def test_random_puzzles(solver, seeds, tasks):
    for seed in range(seeds):
        puzzle = truth.random_puzzle(random.Random(f"sliding {seed}"))
        assert_agrees(puzzle, solver, truth.all_solutions(puzzle), tasks)


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("board", ["1 2 3/0 4 5", "2 3 1/4 0 5", "0 3/1 2", "2 0 1", "4 2 3/0 1 5"])
@pytest.mark.parametrize("more", [[], [{"require": "length % 2 == 1"}], [{"fixed": [2]}]], ids=str)
def test_runs_round_a_torus(solver, board, more):
    puzzle = Sliding(board=board, rules=["torus", "multi_tile", {"max_moves": 2}, *more])
    expected = truth.all_solutions(puzzle, longest_run=18)
    assert_agrees(puzzle, solver, expected, ("unique", "best"))
    assert solve(puzzle, solver, "count").status == "unsupported"


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_rule_can_call_for_undoing_but_not_for_passing_the_goal(solver):
    puzzle = Sliding(board="1 0 2", rules=[{"max_moves": 5}, {"require": "length >= 3"}])
    assert solve(puzzle, solver, "all").solutions == [{"moves": "LRR"}]


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_run_cannot_pass_through_the_goal(solver):
    rules = ["multi_tile", {"max_moves": 3}, {"require": "moved(2) > 0"}]
    puzzle = Sliding(board="0 1 2", goal="1 0 2", rules=rules)
    assert solve(puzzle, solver, "one").status == "unsolvable"


@pytest.mark.parametrize("solver", SOLVERS)
def test_python_rules_and_constant_rules(solver):
    puzzle = Sliding(board="1 2/0 3", rules=[{"max_moves": 9}, lambda v: ~(v.moved(1) == 0)])
    assert [s["moves"] for s in solve(puzzle, solver, "all").solutions] == ["UDR"]
    never = Sliding(board="1 2/0 3", rules=[{"require": "1 > 2"}])
    assert solve(never, solver).status == "unsolvable"


def test_the_cheapest_plan_need_not_be_the_shortest():
    puzzle = Sliding(board="1 0 4/3 5 2", rules=["torus", {"weights": {1: 3}}])
    costs = []
    for variant in (puzzle, puzzle.with_rules({"max_moves": 8})):
        searched = solve(variant, "bfs", "all")
        assert_agrees(variant, "cpsat", [(plan, None) for plan in searched.solutions], ("all",))
        costs.append(searched.cost)
    assert costs[0] < costs[1]


@pytest.mark.parametrize(
    ("shape", "metric"),
    [(shape, metric) for shape in ("2x2", "2x3", "2x4") for metric in ("stm", "mtm")]
    + [("3x3", "stm")],
)
def test_bfs_reproduces_the_published_depth_counts(shape, metric):
    with public_data("sliding/depth_counts.tsv").open() as file:
        table = {(row["shape"], row["metric"]): row for row in csv.DictReader(file, delimiter="\t")}
    height, width = map(int, shape.split("x"))
    board = truth.rows([*range(1, height * width), 0], width)
    puzzle = Sliding(board=board, rules=["multi_tile"] if metric == "mtm" else [])
    sizes = [len(layer) for _, layer in layers(States(puzzle, outwards=True), Run(puzzle, "one"))]
    assert ",".join(map(str, sizes)) == table[shape, metric]["counts_by_depth"]


def test_the_model_proves_a_board_with_fixed_tiles_unsolvable():
    ring = Sliding(board="2 3 1/4 5 6/7 8 0", rules=[{"fixed": [5]}])
    assert list(ring.stages("best", "tuned")) == []
    assert solve(ring, "bfs").status == "unsolvable"


@pytest.mark.parametrize("size", [12, 40])
def test_the_model_gives_up_on_a_huge_board(size):
    with pytest.raises(Unfinished, match="too l"):
        next(shuffled(size).stages("best", "tuned"))


def test_bfs_stops_before_memory_runs_out(monkeypatch):
    monkeypatch.setattr("kenzan.solvers.memory.spare_bytes", lambda: 0)
    result = solve(shuffled(4), "bfs")
    assert (result.status, "memory" in result.reason) == ("unknown", True)


def test_bfs_is_practical_on_small_shallow_and_unsolvable_boards():
    shallow, loyd = (f"1 2 3 4/5 6 7 8/9 10 11 12/{row}" for row in ("0 13 14 15", "13 15 14 0"))
    for puzzle in (shuffled(3), Sliding(board=shallow), Sliding(board=loyd)):
        assert Bfs().impractical(puzzle, "best") is None
    assert Bfs().impractical(shuffled(4), "best")


def test_auto_gives_a_valid_plan_on_a_board_too_large_to_prove():
    result = solve(shuffled(9))
    assert (result.status, result.complete) == ("solved", False)
    assert solve(shuffled(9), task="one").complete


def test_auto_compiles_nothing_for_small_or_shallow_boards():
    script = """
import sys
from kenzan.models import Sliding
from kenzan.solvers import solve
for board in ["8 6 7/2 5 4/3 0 1", "1 2 3 4/5 6 7 8/13 9 11 12/0 10 14 15"]:
    assert solve(Sliding(board=board), task="unique").complete
assert not {"numba", "ortools"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
