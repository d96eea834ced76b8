"""Sudokus, one to a line."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..errors import InputError
from ..puzzle import Puzzle
from ..sudoku import Sudoku
from .sources import Source

_GRID = re.compile(r"\s*[0-9A-Pa-p._*]{16,}\s*(#.*)?")


def is_sudoku_lines(source: Source) -> bool:
    return any(_GRID.fullmatch(line) for line in source.head)


def read_sudoku_lines(source: Source) -> Iterator[Puzzle | InputError]:
    for number, line in source.lines():
        if grid := line.partition("#")[0].strip():
            try:
                yield Sudoku.from_data({"grid": grid, "name": str(source.place(number))})
            except InputError as error:
                column = None if error.offset is None else line.index(grid) + error.offset + 1
                yield InputError(error.cause, place=source.place(number, column))
