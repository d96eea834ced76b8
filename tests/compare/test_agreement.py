"""Each verdict and each kind of blame, shown with solvers that are wrong on purpose."""

from dataclasses import dataclass

import pytest

from kenzan.compare import compare
from kenzan.models import Maze, Sliding, Sudoku, load
from kenzan.solvers import Solver, Unfinished, solve
from kenzan.solvers.general.cpsat import CpSat

LOOP = load("diamond-loop")
PATHS = sorted(solve(LOOP, "dfs", "all").solutions, key=lambda path: len(path["edges"]))


@dataclass(frozen=True, eq=False)
class Scripted(Solver):
    """Reports what it is told to."""

    solutions: list
    extra: int = 0
    then: Exception | None = None
    name: str = "scripted"

    rules = None

    def solve(self, puzzle, run):
        run.take(self.solutions)
        if run.task == "count":
            run.counted(self.extra)
        if self.then:
            raise self.then


@pytest.mark.parametrize(
    ("task", "solver", "fault"),
    [
        ("one", Scripted([]), "false_unsolvable"),
        ("count", Scripted([]), "false_unsolvable"),
        ("one", Scripted([{"nodes": ["1", "4"], "edges": [0]}]), "invalid"),
        ("one", Scripted([{"nonsense": 1}]), "invalid"),
        ("one", Scripted([], then=ZeroDivisionError("oops")), "crash"),
        ("best", Scripted(PATHS[-1:]), "suboptimal"),
        ("unique", Scripted(PATHS[:1]), "missing"),
        ("all", Scripted(PATHS[:3]), "missing"),
        ("all", Scripted([*PATHS[:3], PATHS[0]]), "duplicate"),
        ("count", Scripted(PATHS[:3]), "wrong_count"),
        ("count", Scripted(PATHS, extra=1), "wrong_count"),
        ("count", Scripted([], extra=5, then=Unfinished("limit")), "wrong_count"),
    ],
)
def test_the_wrong_solver_is_blamed_and_the_others_still_report(task, solver, fault):
    comparison = compare(LOOP, ["cpsat", solver, "dfs"], task)
    assert (comparison.verdict, comparison.blame) == ("disagree", ["scripted"])
    assert [evidence.fault for evidence in comparison.evidence] == [fault]
    assert comparison.results[0].complete and comparison.results[2].complete


def test_cpsat_is_blamed_when_the_model_is_wrong_even_with_a_majority(monkeypatch):
    stages = Maze.stages
    narrower = LOOP.with_rules({"max_length": 2})
    monkeypatch.setattr(Maze, "stages", lambda _, *args: stages(narrower, *args))
    for task in ("all", "count"):
        assert compare(LOOP, ["cpsat", "constraint", "dfs"], task).blame == ["cpsat", "constraint"]
    assert compare(LOOP, ["cpsat", "dfs"], "all").evidence[0].witness in PATHS[2:]


def test_different_valid_answers_agree():
    for task, first, second in [("one", PATHS[:1], PATHS[3:]), ("unique", PATHS[:2], PATHS[2:])]:
        assert compare(LOOP, [Scripted(first), Scripted(second)], task).verdict == "agree"


def test_one_opinion_is_inconclusive():
    partial = Scripted(PATHS[:2], then=Unfinished("limit"))
    assert compare(LOOP, ["cpsat", partial, "bitboard"], "all").verdict == "inconclusive"
    assert compare(LOOP, ["cpsat", "cpsat"]).verdict == "inconclusive"
    assert compare(LOOP, ["auto", solve(LOOP).stats["by"]]).verdict == "inconclusive"


def test_a_partial_answer_can_convict_a_finished_one():
    partial = Scripted(PATHS[:1], then=Unfinished("limit"), name="partial")
    assert compare(LOOP, [Scripted(PATHS[3:]), partial], "best").blame == ["scripted"]


def test_counts_that_nothing_can_settle_blame_nobody():
    class CountsOnly(Scripted):
        tasks = ("count",)

    comparison = compare(LOOP, ["cpsat", CountsOnly([], extra=5)], "count")
    assert (comparison.verdict, comparison.blame) == ("disagree", [])


def test_a_longer_plan_is_not_one_of_the_cheapest():
    roundabout = Scripted([{"moves": "UDR"}])
    assert compare(Sliding(board="1 2/0 3"), ["bfs", roundabout], "all").blame == ["scripted"]


def test_solve_turns_a_wrong_answer_into_an_error():
    result = solve(Sudoku(size=4), Scripted([{"grid": [[1] * 4] * 4}]), "one")
    assert (result.status, result.complete, result.solutions) == ("error", False, [])


def test_by_default_the_suited_solvers_run():
    names = [result.solver for result in compare(load("sudoku-6")).results]
    assert names[0] == "cpsat" and "backtrack" in names
    assert not {"auto", "bitboard", "dfs"} & set(names)
    assert compare(LOOP, [CpSat(workers=2), "dfs"], "count").verdict == "agree"


def test_all_paths_across_five_by_five_nodes():
    comparison = compare(Maze(grid=["S....", *["....."] * 3, "....G"]), ["cpsat", "dfs"], "all")
    assert (comparison.verdict, comparison.results[0].count) == ("agree", 8512)
