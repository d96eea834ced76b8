"""A Hypothesis strategy for sliding puzzles."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from hypothesis import strategies as st

from ...models import Sliding
from ...models.sliding.invariants import goal_is_reachable
from ..assumptions import having
from .generator import solved_board


@st.composite
def sliding_puzzles(
    draw: st.DrawFn,
    height: int = 3,
    width: int = 3,
    *,
    goal: Any = "standard",
    rules: Sequence[Any] = (),
    solvable: bool | None = None,
) -> Sliding:
    """Boards in any arrangement. They shrink towards the goal."""
    solved = solved_board(height, width, goal=goal, rules=rules)
    tiles = list(draw(st.permutations(solved.target)))

    def arranged() -> Sliding:
        return solved.replace(board=[tiles[at : at + width] for at in range(0, len(tiles), width)])

    if solvable is not None and len(tiles) > 2 and goal_is_reachable(arranged()) != solvable:
        one, other = [cell for cell, tile in enumerate(tiles) if tile][-2:]
        tiles[one], tiles[other] = tiles[other], tiles[one]
    return having(arranged(), solvable, "auto")
