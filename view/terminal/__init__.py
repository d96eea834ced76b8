"""Puzzles and solutions as text. A kind's `terminal` module may give `picture` and `narration`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from rich.text import Text

from ...models.kind import part
from ...models.problem import Problem, Solution
from .text import plain

__all__ = ["narration", "picture", "plain"]


def picture(puzzle: Problem, solution: Solution | None = None, *, by_tile: bool = False) -> Text:
    """The board, with the solution on it if there is one. A wrong solution is drawn too."""
    own = part(puzzle.kind, "view", "terminal")
    draw = getattr(own, "picture", _values)
    draw = getattr(own, "picture_by_tile", draw) if by_tile else draw
    try:
        return draw(puzzle, solution)
    except (LookupError, TypeError, ValueError, AttributeError):  # too malformed to draw
        return Text("\n").join([draw(puzzle, None), plain(repr(solution)[:500])])


def narration(puzzle: Problem, steps: list[dict[str, Any]]) -> Iterable[Text]:
    """The steps of an explanation, for the kinds whose picture does not already show them."""
    narrate = getattr(part(puzzle.kind, "view", "terminal"), "narration", None)
    return narrate(puzzle, steps) if narrate and steps else ()


def _values(puzzle: Problem, solution: Solution | None) -> Text:
    lines = []
    for name, value in solution.get("values", solution).items() if solution else ():
        is_matrix = isinstance(value, list) and any(isinstance(row, list) for row in value)
        lines += (
            [f"{name} =", *(f"  {row}" for row in value)] if is_matrix else [f"{name} = {value}"]
        )
    return Text("\n").join(map(plain, lines))
