"""The sliding model and `verify` give each rule its meaning separately, and agree."""

import random
from dataclasses import replace
from itertools import islice

import pytest

from kenzan.compare import compare
from kenzan.generate.sliding.generator import at_distance, solvable
from kenzan.models import InputError, Sliding, verify
from kenzan.models.sliding import moves, rules, stages
from kenzan.models.sliding.model import model
from kenzan.models.sliding.rules.base import SlidingRule
from kenzan.solvers import Run, solve
from kenzan.solvers.registry import get_solver

from support import sliding as truth


class Upwards(SlidingRule):
    """A rule that can make the cheapest plan undo a move."""

    def post(self, puzzle, plan):
        ups = {move: 1 for move in plan.actions if move.letters == "U"}
        plan.model.add(plan.tally(ups) >= 1)

    def violation(self, puzzle, replay):
        return None if "U" in replay.letters else "the blank never goes up"


class Helix(SlidingRule):
    """A rule that breaks the sign and the Manhattan distance."""

    def wrap(self, puzzle, row, column):
        return divmod(row * puzzle.width + column, puzzle.width)

    def reroute(self, puzzle, exits):
        for first in range(puzzle.width, len(puzzle.start), puzzle.width):
            exits["L"][first], exits["R"][first - 1] = first - 1, first


@pytest.fixture
def new_rules(monkeypatch):
    for rule in (Upwards("upwards", "nothing", ""), Helix("helix", "nothing", "")):
        monkeypatch.setitem(rules.BUILT_IN, rule.name, rule)


@pytest.mark.parametrize(
    ("board", "rule", "plans"),
    [("1 2/0 3", "upwards", ["UDR"]), ("1 2/3 0", "upwards", []), ("1 0/2 3", "helix", ["RR"])],
)
def test_a_new_rule_is_obeyed_or_refused(new_rules, board, rule, plans):
    puzzle = Sliding(board=board, rules=[rule])
    for solver in ("cpsat", "cpsat,encoding=declarative", "exhaustive", "auto"):
        result = solve(puzzle, solver, "all")
        assert (result.complete, [s["moves"] for s in result.solutions]) == (True, plans), solver
    for solver in ("bfs", "ida", "constructive"):
        result = solve(puzzle, solver, "best")
        assert (result.status, rule in result.reason) == ("unsupported", True)


def test_generating_obeys_or_refuses_a_new_rule(new_rules):
    template = Sliding(board="1 2/3 0", rules=["upwards", {"max_moves": 3}])
    assert solve(solvable(random.Random(0), template), "exhaustive").status == "solved"
    with pytest.raises(InputError, match="upwards"):
        at_distance(random.Random(0), template, 2)


@pytest.mark.parametrize(
    ("target", "name", "wrong", "own_rules"),
    [
        (stages, "goal_is_reachable", lambda puzzle: False, []),
        (stages, "needs_idle_moves", lambda puzzle: False, [{"require": "length == 4"}]),
        (moves, "DIRECTIONS", {"L": (0, -1), "U": (-1, 0), "D": (1, 0)}, []),
    ],
)
def test_a_mistake_in_the_model_is_not_shared(monkeypatch, target, name, wrong, own_rules):
    monkeypatch.setattr("kenzan.models.sliding.distances.Distances.lengths", lambda _: range(1, 9))
    puzzle = Sliding(board="1 2 3/0 4 5", rules=[{"max_moves": 4}, *own_rules])
    assert compare(puzzle, ["cpsat,encoding=declarative", "bfs", "exhaustive"]).verdict == "agree"
    monkeypatch.setattr(target, name, wrong)
    for solver in ("bfs", "exhaustive"):
        assert compare(puzzle, ["cpsat,encoding=declarative", solver]).verdict == "disagree"


def test_bfs_counts_the_moves_of_tiles_that_the_model_overlooks(monkeypatch):
    monkeypatch.setattr("kenzan.solvers.sliding.bfs.watched_tiles", lambda puzzle: ())
    rule = {"require": "moved(4) > 1 and moved(1) == 2 and moved(2) == 0"}
    puzzle = Sliding(board="1 2 3/0 4 5", rules=[{"max_moves": 8}, rule])
    plans = {solution["moves"] for solution in solve(puzzle, "bfs", "all").solutions}
    assert plans == {"UDRLRR", "RLUDRR"}


def scrambled(rng, settings, steps):
    """A 4x4 puzzle, and a plan for it that wanders and may undo its own moves."""
    goal = board = tuple(rng.sample([*range(14), 13, 13], 16))
    letters = ""
    while len(letters) < steps:
        letter = rng.choice("UDLR")
        if (step := truth.slide(board, 4, 4, letter, settings)) and step[0] != goal:
            board, letters = step[0], letter.translate(str.maketrans("UDLR", "DURL")) + letters
    listed = [name if value is True else {name: value} for name, value in settings.items()]
    return Sliding(board=truth.rows(board, 4), goal=truth.rows(goal, 4), rules=listed), letters


def taking(frozen, plan, letters, blank):
    """The model with the steps of a plan pinned."""
    domains = list(frozen.domains)
    for step in range(plan.horizon):
        options = [m for m in plan.actions if m.start == blank and letters.startswith(m.letters)]
        if move := max(options, key=lambda m: len(m.letters), default=None):
            domains[plan.taken(step, move).index] = range(1, 2)
            blank, letters = move.end, letters[len(move.letters) :]
    assert not letters
    return replace(frozen, domains=tuple(domains))


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"torus": True, "fixed": [3]},
        {"multi_tile": True, "max_moves": 7},
        {"weights": {13: 4, 2: 9}, "torus": True},
    ],
    ids=str,
)
def test_the_model_accepts_the_plans_that_verify_does(settings):
    rng, cpsat = random.Random(str(settings)), get_solver("cpsat")
    puzzle, letters = scrambled(rng, settings, steps=7)
    verdict = verify(puzzle, {"moves": letters})
    assert verdict
    built = model(puzzle, horizon=8)
    pinned = taking(built.freeze(), built["plan"], letters, puzzle.start.index(0))
    [values] = islice(cpsat.assignments(pinned, Run(puzzle, "all"), 2), 2)
    assert "".join(move.letters for move in built["plan"].decode(values)) == letters
    assert values[pinned.objective.variable] == verdict.cost


@pytest.mark.parametrize(
    "settings",
    [{}, {"torus": True}, {"multi_tile": True}, {"fixed": [3], "weights": {13: 2}}],
    ids=str,
)
def test_the_tuned_encoding_has_the_plans_that_bfs_finds_on_a_larger_board(settings):
    puzzle, _ = scrambled(random.Random(str(settings)), settings, steps=8)
    tuned, searched = (solve(puzzle, solver, "all").solutions for solver in ("cpsat", "bfs"))
    assert sorted(tuned, key=str) == sorted(searched, key=str) != []


def test_exhaustive_is_practical_on_tiny_or_shallow_boards():
    exhaustive = get_solver("exhaustive")
    for board in ("4 5 0/1 2 3", "2 1 3/4 5 0", "1 2 3 4/5 6 7 8/9 10 11 12/0 13 14 15"):
        assert exhaustive.impractical(Sliding(board=board), "best") is None
    assert exhaustive.impractical(Sliding(board="867/254/301"), "best")
