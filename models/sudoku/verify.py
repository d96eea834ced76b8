"""Checks a filled grid, with no model and no solver.

The names of the rule language are defined here a second time, on plain numbers. Sharing them with
`rules/names.py` would let the model and this check agree on the same mistake.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..errors import brief
from ..language.declared import Constant
from ..problem import Solution
from .puzzle import Sudoku
from .rules.checks import checks
from .rules.geometry import Geometry, geometry_of


def violation(puzzle: Sudoku, solution: Solution) -> str | None:
    """The first fault in the grid's shape, its givens, its houses or the built-in rules."""
    size, rows, board = puzzle.size, solution.get("grid"), geometry_of(puzzle)
    if not _has_length(rows, size) or not all(_has_length(row, size) for row in rows or ()):
        return f"expected a grid of {size} rows of {size}"
    if len(solution) > 1:
        return f"a solution has only the key 'grid', not {brief(list(solution))}"
    digits = _row_by_row(solution["grid"])
    for name, digit, given in zip(board.names, digits, puzzle.cells, strict=True):
        if type(digit) is not int or not 1 <= digit <= size:
            return f"{name} is {brief(digit)}, not a digit from 1 to {size}"
        if given and digit != given:
            return f"{name} is {digit}, but {given} is given"
    for house, cells in board.houses.items():
        held = [digits[cell] for cell in cells]
        if len(set(held)) < size:
            return f"{house} has {max(held, key=held.count)} more than once"
    return next((f"breaks {each.rule}" for each in checks(puzzle) if not each.holds(digits)), None)


def values(puzzle: Sudoku, solution: Solution) -> dict[str, Any]:
    return plain_names(geometry_of(puzzle), _row_by_row(solution["grid"]))


def plain_names(board: Geometry, digits: Sequence[int]) -> dict[str, Any]:
    """The names that a rule may use. A place off the board raises, which breaks the rule."""

    def cell(r: int, c: int) -> int:
        if (r, c) not in board.index:
            raise IndexError(f"there is no cell r{r}c{c}")
        return digits[board.index[r, c]]

    def box(number: int) -> tuple[int, ...]:
        if number < 1:
            raise IndexError(f"there is no box {number}")
        return tuple([cell(r, c) for r, c in board.boxes[number - 1]])

    def pairs(down: int, right: int) -> tuple[tuple[int, int], ...]:
        moved = (board.index.get((r + down, c + right)) for r, c in board.places)
        return tuple([(digits[i], digits[j]) for i, j in enumerate(moved) if j is not None])

    numbers = range(1, board.size + 1)
    return dict(zip(board.names, digits, strict=True)) | {
        "size": Constant(board.size),
        "cell": cell,
        "row": lambda r: tuple([cell(r, c) for c in numbers]),
        "col": lambda c: tuple([cell(r, c) for r in numbers]),
        "box": box,
        "pairs": pairs,
    }


def _row_by_row(rows: Sequence[Sequence[Any]]) -> list[Any]:
    return [digit for row in rows for digit in row]


def _has_length(value: object, size: int) -> bool:
    return isinstance(value, list | tuple) and len(value) == size
