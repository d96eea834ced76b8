"""`prove` on every kind: true answers get a checked proof, and nothing else does."""

import json
import random
from dataclasses import replace
from pathlib import Path

import pytest

from kenzan.models import InputError, Maze, Model, Sliding, all_different, load
from kenzan.models.core.product import ProductGraph
from kenzan.models.maze import relaxation
from kenzan.models.problem import TASKS
from kenzan.solvers import Run, Unfinished, drat_fault, prove, solve
from kenzan.solvers.general.sat import solver as sat
from kenzan.solvers.proofs import claims, folder, refuting

import support.maze
import support.models
import support.plan
import support.sliding
import support.sudoku
from support.command import kenzan

ORACLES = [support.maze, support.models, support.plan, support.sliding, support.sudoku]


def seats(size):
    model = Model("seats")
    seat = model.int_array(0, size - 1, size, "seat")
    model.add(all_different(seat))
    model.add(seat[i] != i for i in range(size))
    return model


@pytest.mark.filterwarnings("ignore::kenzan.models.errors.InputWarning")
@pytest.mark.parametrize("oracle", ORACLES, ids=lambda oracle: oracle.__name__)
def test_true_answers_are_proved(oracle, tmp_path):
    states = set()
    for seed in range(4):
        puzzle = oracle.random_puzzle(random.Random(seed))
        count = len(oracle.all_solutions(puzzle))
        for task in (task for task in TASKS if not puzzle.ill_posed(task)):
            result = prove(puzzle, tmp_path, "sat", task)
            assert result.complete and result.proof in ("checked", "unneeded", "trusted"), result
            assert task != "count" or (result.count == count and result.proof != "unneeded")
            states.add(result.proof)
    assert "checked" in states


def test_the_page_names_each_claim_and_what_is_trusted(tmp_path):
    board = Sliding(board="4 5 0/1 2 3", name="<b>|two_rows")
    result = prove(board, tmp_path, "bfs")
    page = Path(result.proof_page).read_text()
    assert (result.cost, result.proof) == (21, "checked")
    assert page.startswith(r"# \<b\>\|two\_rows: the best solution costs 21")
    assert "for a cost of 19, has no solution that costs less than 21" in page
    assert "The translation" in page and "lower bound or by parity" in page
    assert all(f"`{file.name}`" in page for file in tmp_path.iterdir() if file.suffix != ".md")


@pytest.mark.parametrize("path", ["simple", "walk"])
def test_a_maze_that_its_order_rules_out_gets_a_real_refutation(path, tmp_path):
    edges = [(1, 2, "A"), (2, 3, "B"), (3, 1, "C"), (3, 4, "A"), (4, 5, "B"), (5, 3, "B")]
    maze = Maze(start=1, goal=4, edges=edges, rules=[{"cycle": ["A", "B", "C"]}, {"path": path}])
    result = prove(maze, tmp_path, "sat")
    assert (result.status, result.proof, result.reason) == ("unsolvable", "checked", None)


@pytest.mark.filterwarnings("ignore::kenzan.models.errors.InputWarning")
def test_the_relaxation_has_a_solution_if_the_maze_has(monkeypatch):
    monkeypatch.setattr(relaxation, "product", lambda *_: ProductGraph())  # finds no walk
    mazes = (support.maze.random_puzzle(random.Random(seed)) for seed in range(40))
    solvable = [maze for maze in mazes if support.maze.all_solutions(maze)]
    assert len(solvable) > 10
    for maze in solvable:
        assert next(sat.Sat().assignments(relaxation.relaxation(maze), Run(maze, "one"), 1))


def test_an_answer_with_no_refutation_is_not_called_checked(tmp_path):
    assert prove(load("queens"), tmp_path, "sat", "unique").proof == "unneeded"
    assert not any(tmp_path.iterdir())
    assert prove(load("loyd"), tmp_path, "sat").proof == "trusted"
    assert "trivial" in prove(load("diamond"), tmp_path, "sat").reason


@pytest.mark.parametrize(
    ("name", "task", "lie"),
    [
        ("queens", "count", {"count": 91}),
        ("queens", "count", {"count": 93}),
        ("queens", "unique", {"count": 1}),
        ("queens", "one", {"status": "unsolvable", "solutions": []}),
        ("abc", "best", {"cost": 11}),
        ("abc", "best", {"status": "unsolvable", "solutions": [], "cost": None}),
        ("easy-8", "best", {"cost": 8}),
        ("easy-8", "all", {"cost": 8}),
        ("sudoku-6", "unique", {"solutions": [{"grid": []}]}),
        ("loyd", "best", {"status": "solved", "cost": 2}),
    ],
)
def test_a_false_answer_fails(name, task, lie, tmp_path):
    answer = replace(solve(load(name), "sat", task), **lie)
    result = folder.proved(load(name), answer, tmp_path, None, 0)
    assert (result.status, result.complete, result.proof) == ("error", False, "failed")
    assert "Proof: failed" in Path(result.proof_page).read_text()


def test_a_real_proof_needs_its_steps_and_its_formula(tmp_path):
    assert prove(seats(5), tmp_path, "sat", "count").count == 44
    [formula], [proof] = tmp_path.glob("*.cnf"), tmp_path.glob("*.drat")
    steps = [line for line in proof.read_text().splitlines(True) if not line.startswith("d")]
    for place in reversed(range(len(steps))):  # leaves only steps that are needed
        proof.write_text("".join(steps[:place] + steps[place + 1 :]))
        if drat_fault(formula, proof) is None:
            del steps[place]
    assert len(steps) > 10
    proof.write_text("".join(steps))
    assert drat_fault(formula, proof) is None
    *clauses, _ = formula.read_text().splitlines(True)  # the last rules out one solution
    formula.write_text("".join([*clauses, "1 0\n"]))
    assert drat_fault(formula, proof)


@pytest.mark.parametrize(
    ("stop", "state"), [(None, "failed"), (IndexError, "failed"), (Unfinished, "unfinished")]
)
def test_a_check_that_goes_wrong_is_never_checked(stop, state, tmp_path, monkeypatch):
    def check(*_):
        if stop:
            raise stop("stopped")
        return "step 1 does not follow"

    assert prove(load("queens"), tmp_path, "sat").proof == "checked"
    monkeypatch.setattr(refuting, "drat_fault", check)
    result = prove(load("queens"), tmp_path, "sat")
    assert (result.count, result.complete, result.proof) == (92, True, state) and result.reason
    [page] = tmp_path.glob("*.md")
    assert "do not prove the answer" in page.read_text()


def test_limits_leave_a_proof_unfinished(tmp_path, monkeypatch):
    assert prove(seats(5), tmp_path, "sat", "count", timeout=0).proof == "unfinished"
    monkeypatch.setattr(claims, "MOST_SOLUTIONS", 43)
    result = prove(seats(5), tmp_path, "sat", "count")
    assert (result.count, result.proof) == (44, "unfinished") and "stops at 43" in result.reason


def test_without_a_sat_solver_it_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setattr(sat, "find_spec", lambda name: None)
    with pytest.raises(InputError, match="pip install python-sat"):
        prove(seats(3), tmp_path)


def test_the_command_keeps_puzzles_of_one_name_apart(tmp_path):
    boards = [{"kind": "sliding", "name": "../x", "board": b} for b in ("1 2/0 3", "0 2/1 3")]
    (tmp_path / "two.jsonl").write_text("\n".join(map(json.dumps, boards)))
    done = kenzan("solve", "two.jsonl", "-s", "bfs", "--proof", "out", "--json", cwd=tmp_path)
    assert done.returncode == 0 and [each["proof"] for each in done.records] == ["checked"] * 2
    pages = {tmp_path / each["proof_page"] for each in done.records}
    assert len(pages) == 2 and pages == set((tmp_path / "out").glob("*.md"))
