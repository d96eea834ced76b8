"""Puzzles and solutions as text. A kind's `terminal` module may give `picture` and `narration`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from rich.text import Text

from ...models.errors import InputError
from ...models.kind import part
from ...models.problem import Problem, Solution
from .text import listed, plain

__all__ = ["narration", "picture", "plain"]


def picture(puzzle: Problem, solution: Solution | None = None, *, by_tile: bool = False) -> Text:
    """The board, with the solution on it if there is one. A wrong solution is drawn too."""
    own = part(puzzle.kind, "view", "terminal")
    draw = getattr(own, "picture", _values)
    draw = getattr(own, "picture_by_tile", draw) if by_tile else draw
    try:
        return draw(puzzle, solution)
    except InputError as error:  # a fault in `draw` must not cost the answer
        return Text("\n").join([_values(puzzle, solution), plain(f"cannot draw {error}", "yellow")])
    except (LookupError, TypeError, ValueError, AttributeError):  # too malformed to draw
        return Text("\n").join([draw(puzzle, None), plain(repr(solution)[:500])])


def narration(puzzle: Problem, steps: list[dict[str, Any]]) -> Iterable[Text]:
    """The steps of an explanation, for the kinds whose picture does not already show them."""
    narrate = getattr(part(puzzle.kind, "view", "terminal"), "narration", None)
    return narrate(puzzle, steps) if narrate and steps else ()


def _values(puzzle: Problem, solution: Solution | None) -> Text:
    return Text("\n").join(listed(solution.get("values", solution) if solution else {}))
