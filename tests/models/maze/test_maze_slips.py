"""Slips of the pen that leave a maze valid, but not the one that was meant."""

import pytest

from kenzan.models import Maze
from kenzan.models.errors import InputWarning


@pytest.mark.parametrize("rule", [{"avoid": ["toll"]}, {"cycle": ["toll"]}, {"order": "toll*"}])
def test_a_type_in_the_wrong_case_gets_a_warning(rule):
    with pytest.warns(InputWarning, match="'toll'; did you mean 'Toll'"):
        Maze(start=1, goal=2, edges=[(1, 2, "Toll")], rules=[rule])
