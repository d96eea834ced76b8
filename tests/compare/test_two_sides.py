"""Quick slices of the soak and of the bugs planted in Kenzan itself."""

import subprocess
import sys

import pytest

from kenzan.compare import compare
from kenzan.models import Maze, Sliding
from kenzan.models.schema import puzzle_from

from support import ROOT

MODEL = {"kind": "model", "variables": {"x": {"min": 1, "max": 3}}, "maximize": "2 * x"}


def run(program):
    """The benchmarks are no part of the installed package, so they run from the checkout."""
    done = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.slow
def test_a_slice_of_the_soak_finds_no_wrong_answer():
    run("""
from benchmarks.soak import Tally
tally = Tally().run(range(150))
assert not tally.faults and tally.checks.total() > 1000, tally
""")


def test_the_soak_sees_a_wrong_answer():
    run("""
from benchmarks.mutants.bugs import Bug
from benchmarks.mutants.running import plant
plant(Bug("models/maze/verify.py", 'in solution["edges"]))', 'in solution["edges"][1:]))', {}))
from benchmarks.soak import Tally
assert Tally().run(range(8)).faults
""")


def test_each_bug_can_still_be_planted_and_the_first_is_seen():
    run("""
from pathlib import Path
from benchmarks.mutants import BUGS, trial
stale = [str(bug) for bug in BUGS if Path(bug.file).read_text().count(bug.right) != 1]
assert not stale, stale
assert trial(BUGS[0]) == (True, [])
""")


@pytest.mark.parametrize(
    ("puzzle", "solver"),
    [
        (Maze(start=1, goal=2, edges=[[1, 2, "A", 1.5]]), "constraint"),
        (Sliding(board="1 2 3/4 5 6/0 7 8"), "ida"),
        (puzzle_from(MODEL), "constraint"),
    ],
)
def test_a_cost_that_verify_gets_wrong_is_no_agreement(puzzle, solver, monkeypatch):
    assert compare(puzzle, [solver, "exhaustive"], "best").verdict == "agree"
    cost = type(puzzle).cost
    monkeypatch.setattr(type(puzzle), "cost", lambda self, solution: cost(self, solution) + 1)
    assert compare(puzzle, [solver, "exhaustive"], "best").verdict == "disagree"
