"""Each puzzle as a list of shapes, which `rendering` turns into any format.

A kind's `picture` module gives `sketch`, and `IS_FILLED_IN` if people solve it on paper.
"""

from __future__ import annotations

from dataclasses import replace

from ...models.kind import part
from ...models.problem import Problem, Solution
from ...models.puzzle import Puzzle
from ...models.verification import verify
from ..palette import FAULT, INK
from ..shapes import Picture, shortened
from . import values
from .layout import padded, paragraphs, stacked
from .sketch import Sketch

MARGIN = 16
_NARROWEST = 280
_USUAL_WIDTH = 700


def picture(
    puzzle: Problem, solution: Solution | None = None, title: str = "", note: str = ""
) -> Picture:
    """The board between its title and its captions. A wrong solution is drawn, and called wrong."""
    fault = None if solution is None else verify(puzzle, solution).reason
    sketch = _sketch(puzzle, solution, is_valid=fault is None)
    width = max(sketch.board.width, _NARROWEST)
    size = 13 * max(1, width / _USUAL_WIDTH)  # so that it can be read when the picture is shrunk
    parts = [
        paragraphs([shortened(title, 120)] if title else [], width, 1.25 * size, INK, bold=True),
        sketch.board,
        paragraphs([f"Not a solution: {fault}"] if fault else [], width, size, FAULT, bold=True),
        paragraphs([note] if note else [], width, size, INK),
        paragraphs(sketch.captions, width, size),
    ]
    whole = padded(stacked(parts, gap=0.7 * size), MARGIN)
    return replace(whole, description=_description(puzzle, solution, fault))


def _sketch(puzzle: Problem, solution: Solution | None, is_valid: bool) -> Sketch:
    draw = getattr(part(puzzle.kind, "view", "picture"), "sketch", values.sketch)
    try:
        return draw(puzzle, solution)
    except (LookupError, TypeError, ValueError, AttributeError):
        if is_valid:
            raise
        return draw(puzzle, None)  # the solution is too malformed to draw


def _description(puzzle: Problem, solution: Solution | None, fault: str | None) -> str:
    name = f"{puzzle.name}: " if puzzle.name else ""
    summary = f", {puzzle.summary()}" if isinstance(puzzle, Puzzle) else ""
    shown = "" if solution is None else ", with a wrong answer" if fault else ", with a solution"
    return f"{name}{puzzle.kind}{summary}{shown}"
