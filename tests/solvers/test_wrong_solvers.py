"""A solver that misuses the protocol gets an error, never a confident answer."""

import contextlib

import pytest

from kenzan.compare import compare
from kenzan.models import InputError, Sudoku, load, verify
from kenzan.solvers import Solver, registry, solve

MAZE = load("diamond")
PATHS = solve(MAZE, "dfs", "all").solutions


class Mine(Solver):
    rules = None

    def __init__(self, search):
        self.search = search

    def solve(self, puzzle, run):
        return self.search(run)


def reuses_one_mapping(run):
    solution = {}
    for path in PATHS:
        solution.update(path)
        run.found(solution)


@pytest.mark.parametrize(
    ("task", "search"),
    [
        ("one", lambda run: PATHS[0]),
        ("all", lambda run: (path for path in PATHS)),
        ("all", reuses_one_mapping),
        ("unique", reuses_one_mapping),
        ("one", lambda run: run.counted(1)),
        ("all", lambda run: run.counted(2)),
        ("count", lambda run: run.counted(-1)),
        ("count", lambda run: run.counted(float("nan"))),
        ("one", lambda run: run.take([{1: 2, "a": 3}])),
        ("one", lambda run: run.take([{(1, 2): 3}])),
    ],
)
def test_misuse_is_an_error_and_is_blamed(task, search):
    result = solve(MAZE, Mine(search), task)
    assert (result.status, result.complete) == ("error", False)
    assert compare(MAZE, ["dfs", Mine(search)], task).blame == ["Mine"]


def test_catching_the_time_limit_does_not_prove_that_there_is_no_solution():
    def catches_everything(run):
        with contextlib.suppress(Exception):
            run.tick()

    result = solve(MAZE, Mine(catches_everything), timeout=0)
    assert (result.status, result.complete) == ("unknown", False)


def test_an_extra_key_cannot_pass_one_grid_off_as_two():
    [solution] = solve(Sudoku(size=4), "backtrack", "one").solutions
    assert not verify(Sudoku(size=4), solution | {"try": 2})


def test_a_plugin_that_cannot_be_loaded_is_an_error_of_its_own(monkeypatch):
    monkeypatch.setattr(registry, "_plugins", lambda: {"lost": "no_such_module:Lost"})
    registry.get_solver("lost")  # the commands check names this way first
    assert "no_such_module" in solve(MAZE, "lost").reason
    assert compare(MAZE, ["dfs", "lost"]).blame == ["lost"]


def test_a_class_in_place_of_an_instance_is_bad_input():
    with pytest.raises(InputError, match=r"Mine\(\)"):
        solve(MAZE, Mine)
