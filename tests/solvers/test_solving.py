"""What `solve` adds to a solver's run: verifying within the limit, and the proved bound."""

import time
from itertools import product
from types import SimpleNamespace

from kenzan.compare import compare
from kenzan.models import load
from kenzan.models.schema import puzzle_from
from kenzan.solvers import Solver, Unfinished, run, solve, solving, verifier

BITS = puzzle_from({"kind": "model", "variables": {"q": {"min": 0, "max": 1, "shape": [10]}}})


class Flood(Solver):
    """Lists everything in no time, and never looks at the clock."""

    def solve(self, puzzle, run):
        run.take({"values": {"q": list(bits)}} for bits in product((0, 1), repeat=10))


class Bounder(Solver):
    def __init__(self, bound):
        self.bound = bound

    def solve(self, puzzle, run):
        run.bound = self.bound
        raise Unfinished("enough")


def test_the_time_limit_covers_verifying(monkeypatch):
    verified, verify = [], verifier.verify
    monkeypatch.setattr(verifier, "verify", lambda p, s: verified.append(s) or verify(p, s))
    clock = SimpleNamespace(**vars(time) | {"perf_counter": lambda: len(verified)})
    monkeypatch.setattr(run, "time", clock)  # each verification takes a second
    monkeypatch.setattr(solving, "time", clock)
    result = solve(BITS, Flood(), "all", timeout=20)
    assert (result.complete, result.count, result.seconds) == (False, 20, 20)
    assert result.solutions == verified


def test_a_bound_is_reported_and_a_false_one_is_blamed():
    maze = load("diamond")
    assert solve(maze, Bounder(2)).to_data()["bound"] == 2
    assert solve(maze, "dfs").to_data()["bound"] is None
    assert compare(maze, ["dfs", Bounder(2)]).blame == []
    assert compare(maze, ["dfs", Bounder(3)]).blame == ["Bounder"]
