"""A sudoku's clues are its givens and its rules, and a missing clue is a given."""

from __future__ import annotations

from ...models.errors import KeyPath
from ...models.sudoku import Sudoku
from ...models.sudoku.grids import RowColumn
from ..analyse import defaults
from ..analyse.analysis import Change
from ..analyse.clues import Givens


def suits_search(puzzle: Sudoku) -> bool:
    return not puzzle.variables


def givens(puzzle: Sudoku) -> Givens:
    values = {f"{cell} = {n}": (("grid", *cell), n) for cell, n in puzzle.givens.items()}
    empty = [[None] * puzzle.size] * puzzle.size
    return Givens(lambda: puzzle.replace(grid=empty), values)


def pin(puzzle: Sudoku, path: KeyPath, value: int) -> Change:
    match path:
        case ("grid", int(row), int(column)):
            return Change(f"{RowColumn(row, column)} = {value}", path, value)
    return defaults.pin(puzzle, path, value)
