"""How `auto` runs a turn, and which solvers its lineups give to which puzzles."""

import threading

import pytest

from kenzan.models import Sudoku
from kenzan.models.problem import Unfinished
from kenzan.models.schema import puzzle_from
from kenzan.solvers import Solver, auto, solve
from kenzan.solvers.auto import Turn, lineup_for

PUZZLE = Sudoku(size=4)


class Actor(Solver):
    """Ticks until it has done so often enough, and then ends as it is told."""

    rules = None

    def __init__(self, ticks, ending=None):
        self.ticks, self.ending, self.is_loaded = ticks, ending, False

    def prepare(self, puzzle, task):
        self.is_loaded = True

    def solve(self, puzzle, run):
        while run.stats.setdefault("nodes", 0) < self.ticks:
            run.stats["nodes"] += 1
            run.tick()
        if self.ending:
            raise self.ending


@pytest.fixture
def race(monkeypatch):
    def run(leader, follower, head_start):
        turn = Turn(("leader", "follower"), head_start=head_start)
        monkeypatch.setattr(auto, "lineup_for", lambda kind: lambda puzzle, task: [turn])
        monkeypatch.setattr(auto, "get_solver", {"leader": leader, "follower": follower}.get)
        threads = threading.active_count()
        result = solve(PUZZLE, "auto", "one", timeout=600)
        assert threading.active_count() <= threads
        return result

    return run


def test_a_leader_that_finishes_in_its_head_start_loads_no_other(race):
    result = race(Actor(10), follower := Actor(0), head_start=500)
    assert (result.stats["by"], follower.is_loaded) == ("leader", False)


@pytest.mark.parametrize("head_start", [0, 1e-6])
def test_a_follower_that_finishes_stops_the_leader(race, head_start):
    result = race(Actor(float("inf")), Actor(10), head_start)
    assert (result.complete, result.stats["by"]) == (True, "follower")


def test_a_leader_that_gives_up_forfeits_its_head_start(race):
    result = race(Actor(1, Unfinished("too wide")), Actor(10), head_start=500)
    assert (result.complete, result.stats["by"]) == (True, "follower")


def test_nothing_is_settled_when_both_give_up(race):
    result = race(Actor(1, Unfinished("no")), Actor(1, Unfinished("nor I")), head_start=0)
    assert (result.status, result.complete) == ("unknown", False)


def test_a_follower_that_crashes_stops_the_leader_and_is_reported(race):
    result = race(Actor(float("inf")), Actor(1, KeyError("oops")), head_start=1e-6)
    assert (result.status, result.reason) == ("error", "KeyError: 'oops'")


def shading(side, **keys):
    variables = {"shaded": {"min": 0, "max": 1, "shape": [side, side]}}
    return {"variables": variables, "rules": [{"require": "connected(shaded)"}]} | keys


@pytest.mark.parametrize(
    ("keys", "first"),
    [
        (shading(6, kind="model"), "cpsat"),  # which needs no compiling
        (shading(15, kind="model"), "lcg"),
        (shading(15, kind="model", rules=[{"require": "shaded[0][0]"}]), "cpsat"),
        (shading(9, kind="sudoku", size=9), "lcg"),
        (shading(9, kind="sudoku", size=9, rules=[{"require": "shaded[0][0]"}]), "search"),
    ],
)
def test_lcg_leads_on_large_shapes_only(keys, first):
    puzzle = puzzle_from(keys)
    assert next(iter(lineup_for(puzzle.kind)(puzzle, "unique"))).solvers[0] == first
