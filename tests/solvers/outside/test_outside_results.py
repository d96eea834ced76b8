"""An outside solver that answers with a whole result, which may be incomplete or have `stats`."""

from pathlib import Path

import pytest

from kenzan.compare import compare
from kenzan.models import load
from kenzan.solvers import solve

ASTAR = Path(__file__).with_name("astar.py")
BOARD = load("hardest-8")


@pytest.mark.parametrize("function", ["w2_honest", "w2_mixed"])
def test_an_incomplete_plan_is_kept_but_not_called_optimal(function):
    comparison = compare(BOARD, ["ida", f"{ASTAR}:{function}"])
    assert [(r.status, r.cost, r.complete) for r in comparison.results] == [
        ("solved", 31, True),
        ("solved", 33, False),
    ]
    assert (comparison.verdict, comparison.blame) == ("inconclusive", [])


def test_its_stats_are_kept():
    result = solve(BOARD, f"{ASTAR}:lc")
    assert (result.cost, result.complete, result.stats["nodes"]) == (31, True, 3857)
