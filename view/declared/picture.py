"""A model as its layers, above the values that they leave out and its rules in words."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ...models.declared.puzzle import CustomPuzzle
from ...models.kind import frozen
from ...models.problem import Problem, Solution
from ..layers.painting import Painting, painted
from ..layers.sheet import sheet
from ..pictures import values as listed
from ..pictures.sketch import Sketch
from ..shapes import Picture
from .contents import contents, contents_of


def sketch(problem: Problem, solution: Solution | None) -> Sketch:
    if not isinstance(problem, CustomPuzzle):
        return listed.sketch(problem, solution)
    shown = contents(problem, solution)
    board = painted(shown.scene).picture if shown.scene else None
    ranges = [
        f"{name}{''.join(f'[{n}]' for n in each.shape)} from {each.low} to {each.high}"
        for name, each in problem.answer.items()
        if not (solution or board)
    ]
    notes = (
        shown.scene.notes
        if shown.scene
        else ["The board is too large to draw."] * bool(problem.draw)
    )
    return sheet(problem, board, shown.parameters, shown.values, [*ranges, *notes])


def board(puzzle: CustomPuzzle, values: Mapping[str, Any] | None = None) -> Painting:
    """The bare board, and the place on it of each entry. A value that is None is left blank."""
    known = values and {name: frozen(value) for name, value in values.items()}
    made = contents_of(puzzle, known).scene
    return painted(made) if made else Painting(Picture(0, 0, []), [])
