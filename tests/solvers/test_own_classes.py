"""A `Solver` subclass in a file is a solver like any other."""

import pytest

from kenzan.compare import compare
from kenzan.models import InputError, Sliding
from kenzan.solvers import solve

SOURCE = """
from __future__ import annotations
from dataclasses import dataclass
from kenzan.solvers import Solver
from plans_beside import PLAN

@dataclass(frozen=True)
class Fixed(Solver):
    detour: int = 0
    relies_on = frozenset()

    def solve(self, puzzle, run):
        run.found({"moves": "UD" * self.detour + PLAN})

class Twin(Fixed):
    pass

class Hollow(Solver):
    pass
"""
BOARD = Sliding(board="1 2 3/0 4 5")


@pytest.fixture
def mine(tmp_path):
    (tmp_path / "plans_beside.py").write_text("PLAN = 'RR'")
    (tmp_path / "mine.py").write_text(SOURCE)
    return tmp_path / "mine.py"


def test_it_takes_options_and_is_judged(mine):
    assert solve(BOARD, f"{mine}:Fixed").cost == 2
    assert compare(BOARD, ["bfs", f"{mine}:Fixed,detour=1"]).blame == [f"{mine}:Fixed,detour=1"]


def test_two_classes_of_one_file_are_not_independent(mine):
    comparison = compare(BOARD, [f"{mine}:Fixed", f"{mine}:Twin"])
    assert (comparison.verdict, comparison.independent) == ("agree", False)


@pytest.mark.parametrize(
    ("spec", "extra", "complaint"),
    [
        ("Fixed,detuor=1", "", "did you mean 'detour'"),
        ("Hollow", "", "abstract"),
        ("Fixed", "1 / 0", r"mine\.py:20: ZeroDivisionError"),
    ],
)
def test_a_mistake_gets_a_short_error(mine, spec, extra, complaint):
    mine.write_text(SOURCE + extra)
    with pytest.raises(InputError, match=complaint):
        solve(BOARD, f"{mine}:{spec}")
