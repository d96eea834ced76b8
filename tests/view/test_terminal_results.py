"""A result in words."""

import pytest

from kenzan.models import Maze
from kenzan.solvers import solve
from kenzan.view.terminal.results import answer


@pytest.mark.parametrize("weight", ["123456789012.000001", "0.000001", "2.5", "100"])
def test_a_cost_is_shown_exactly(weight):
    maze = Maze(start=1, goal=2, edges=[(1, 2, "A", weight)])
    assert answer(solve(maze, "dfs")) == f"cost {weight}, optimal"
