"""Puzzles and solutions as text."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from rich.text import Text

from ...models.problem import Problem, Solution
from ..maze import terminal as maze
from ..sliding import terminal as sliding
from ..sudoku import terminal as sudoku
from .text import plain

__all__ = ["picture", "plain"]


def _values(puzzle: Problem, solution: Solution | None) -> Text:
    lines = []
    for name, value in (solution or {}).get("values", {}).items():
        is_matrix = isinstance(value, list) and isinstance(value[0], list)
        lines += (
            [f"{name} =", *(f"  {row}" for row in value)] if is_matrix else [f"{name} = {value}"]
        )
    return Text("\n").join(map(plain, lines))


_Pictures = dict[str, Callable[[Any, Solution | None], Text]]
_PICTURES: _Pictures = {
    "maze": maze.picture,
    "sliding": sliding.picture,
    "sudoku": sudoku.picture,
}
_PICTURES_BY_TILE: _Pictures = {**_PICTURES, "sliding": partial(sliding.picture, by_tile=True)}


def picture(puzzle: Problem, solution: Solution | None = None, *, by_tile: bool = False) -> Text:
    """The board, with the solution on it if there is one. A wrong solution is drawn too."""
    draw = (_PICTURES_BY_TILE if by_tile else _PICTURES).get(puzzle.kind, _values)
    try:
        return draw(puzzle, solution)
    except (LookupError, TypeError, ValueError, AttributeError):  # too malformed to draw
        return Text("\n").join([draw(puzzle, None), plain(repr(solution)[:500])])
