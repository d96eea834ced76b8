"""A plan as a board for each step, or else as a table with a row for each."""

from __future__ import annotations

from collections.abc import Sequence

from ...models.plan.puzzle import PlanPuzzle
from ...models.problem import Solution
from ..layers.marks import written
from ..layers.painting import painted
from ..layers.scene import Scene
from ..layers.sheet import sheet
from ..palette import ANSWER, FAINT, INK, MUTED
from ..pictures.cells import CELL
from ..pictures.layout import paragraphs, scaled, stacked, tiled
from ..pictures.sketch import Sketch
from ..shapes import Lines, Picture, Shape, Style, Text, shortened, text_width
from .frames import Frame, board, frames, thinned

_MOST_FRAMES = 64
_WIDTH = 840
_ROW = 24


def sketch(puzzle: PlanPuzzle, solution: Solution | None) -> Sketch:
    shown, notes = thinned(frames(puzzle, solution), _MOST_FRAMES)
    if (first := board(puzzle, shown[0].state)) is None:
        return sheet(puzzle, _table(shown), puzzle.parameter_values, {}, notes)
    cell = min(30, max(18, 190 / max(first.board.width, 1))) if solution else CELL
    boards = [_framed(each, board(puzzle, each.state) or first, cell) for each in shown]
    rows = -(-len(boards) // max(1, int(_WIDTH // (boards[0].width + 14))))
    # A parameter that only sets the start is in the picture too.
    seen = first.read.union(*(each.body.names for each in puzzle.starts.values()))
    rest = {name: value for name, value in puzzle.parameter_values.items() if name not in seen}
    return sheet(puzzle, tiled(boards, -(-len(boards) // rows), gap=14), rest, {}, notes)


def _framed(frame: Frame, made: Scene, cell: float) -> Picture:
    drawn = scaled(painted(made).picture, cell / CELL)
    width = max(drawn.width, text_width(frame.label, 12))
    heading = Picture(width, 18, [Text(width / 2 + 8j, frame.label, 12, MUTED)])
    rest = [f"{k} = {written(v)}" for k, v in frame.state.items() if k not in made.read]
    lines = [shortened(line, 200) for line in (*made.notes, *rest)]
    return stacked([heading, drawn, paragraphs(lines, width, 12)])


def _table(shown: Sequence[Frame]) -> Picture:
    """The values that an action has changed stand out."""
    columns = [["", *(frame.label for frame in shown)]]
    for name in shown[0].state:
        columns.append([name, *(shortened(written(frame.state[name]), 60) for frame in shown)])
    left, shapes = 0.0, list[Shape]()
    for index, column in enumerate(columns):
        for row, words in enumerate(column):
            is_changed = index > 0 and row > 1 and words != column[row - 1]
            colour = ANSWER if is_changed else INK if index and row else MUTED
            at = complex(left, (row + 0.5) * _ROW)
            shapes.append(Text(at, words, 14, colour, "start", bold=is_changed))
        left += max(text_width(words, 14) for words in column) + 24
    shapes.append(Lines([[_ROW * 1j, left + _ROW * 1j]], Style(FAINT)))
    return Picture(left, len(columns[0]) * _ROW, shapes)
