"""Puts a board together with the values that it does not show, and the rules in words."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ...models.layers import read_layers
from ...models.puzzle import Puzzle
from ...models.words import counted
from ..palette import MUTED
from ..pictures.layout import paragraphs, scaled, stacked
from ..pictures.sketch import Sketch, sentence
from ..shapes import Group, Picture, shortened
from .keys import keys
from .marks import written
from .painting import painted
from .places import Board, is_grid
from .scene import scene_on

_WIDEST = 1400
_MOST_COLUMNS, _MOST_ROWS = 30, 60


def sheet(
    puzzle: Puzzle,
    board: Picture | None,
    clues: Mapping[str, Any],
    answer: Mapping[str, Any],
    notes: Sequence[str] = (),
) -> Sketch:
    """An array that is not on the board gets a table of its own, unless it is too large."""
    parts = [scaled(board, min(1, _WIDEST / board.width))] if board else []
    lines = []
    for name, value in {**clues, **answer}.items():
        if _suits_table(value):
            parts.append(_table(puzzle, name, value, is_answer=name in answer))
        else:
            lines.append(shortened(f"{name} = {written(value)}", 400))
    whole = stacked(parts, gap=12) if parts else Picture(0, 0, [])
    return Sketch(whole, [*lines, *notes, *keys(puzzle.layers, puzzle), *_rules(puzzle)])


def _rules(puzzle: Puzzle) -> Iterator[str]:
    """The rules' sentences. Code means little to the reader of a picture, so it is only counted."""
    drawn = {layer.name for layer in puzzle.layers}
    unsaid = [rule for rule in puzzle.rules if not rule.says and rule.name not in drawn]
    yield from (sentence(rule.says) for rule in puzzle.rules if rule.says)
    yield from (shortened(str(rule), 200) for rule in unsaid if rule.name != "require")
    if count := sum(rule.name == "require" for rule in unsaid):
        yield f"The file has {counted(count, 'rule')} with no sentence to show."


def _suits_table(value: Any) -> bool:
    if not isinstance(value, tuple) or not any(each != () for each in value):
        return False
    rows = value if is_grid(value) else (value,)
    is_flat = not any(isinstance(item, tuple) for row in rows for item in row)
    return is_flat and len(rows) <= _MOST_ROWS and max(map(len, rows)) <= _MOST_COLUMNS


def _table(puzzle: Puzzle, name: str, value: Any, is_answer: bool) -> Picture:
    rows = value if is_grid(value) else (value,)
    width = max(map(len, rows))
    names = {"rows": tuple(row + (None,) * (width - len(row)) for row in rows)}
    board, layers = Board(len(rows), width), read_layers([{"text": "rows"}])
    table = scaled(
        painted(scene_on(board, puzzle, layers, names, ["rows"] * is_answer)).picture, 0.75
    )
    heading = paragraphs([name], max(table.width, 120), 13, MUTED, bold=True)
    shapes = [Group(heading.shapes, 4), Group(table.shapes, 18j)]
    return Picture(heading.width, table.height + 18, shapes)
