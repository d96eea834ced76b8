"""The names that a sudoku's rules may use, in a model. `verify` has its own, on plain numbers."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import Any

from ...core.expressions import Expr, Value, Var, element
from ...core.model import Model
from ...errors import InputError
from ...language.declared import Constant
from ...language.translate.values import constant, whole
from .. import grids
from ..puzzle import Sudoku


def digit_variables(puzzle: Sudoku, model: Model) -> list[Var]:
    """A variable for each cell. They come first in the model, so a cell is its variable's index."""
    lowest, *_, highest = puzzle.digit_range
    return [model.int_var(lowest, highest, name) for name in cell_names(puzzle.size)]


def board_names(puzzle: Sudoku, digits: Sequence[Value]) -> dict[str, Any]:
    """The names of the cells and houses, standing for these variables."""
    size = puzzle.size

    def pick(items: Sequence[Any], number: Any, what: str) -> Any:
        if isinstance(whole(number), Expr):
            return element(items, number - 1)
        if not 1 <= number <= size:
            raise InputError(f"there is no {what} {number}; they run from 1 to {size}")
        return items[number - 1]

    def house(group: int, number: Any, what: str) -> tuple[Value, ...]:
        houses = puzzle.houses[group * size : (group + 1) * size]
        if not isinstance(number, Expr):
            return tuple([digits[cell] for cell in pick(houses, number, what)])
        across = zip(*houses, strict=True)
        return tuple(pick([digits[cell] for cell in cells], number, what) for cells in across)

    def cell(r: Any, c: Any) -> Value:
        if isinstance(r, Expr) and not isinstance(c, Expr):
            return pick(house(1, c, "column"), r, "row")
        return pick(house(0, r, "row"), c, "column")

    def pairs(dr: Any, dc: Any) -> tuple[tuple[Value, Value], ...]:
        if max(abs(constant(dr)), abs(constant(dc))) >= size:
            return ()
        return tuple([(digits[a], digits[b]) for a, b in grids.offset_pairs(size, dr, dc)])

    return dict(zip(cell_names(size), digits, strict=True)) | {
        "size": Constant(size),
        "cell": cell,
        "row": lambda r: house(0, r, "row"),
        "col": lambda c: house(1, c, "column"),
        "box": lambda b: house(2, b, "box"),
        "pairs": pairs,
    }


def library_names(puzzle: Sudoku, digits: Sequence[Value]) -> dict[str, Any]:
    """The names that the declaration of a built-in rule may use, besides its arguments."""
    return board_names(puzzle, digits) | constants(puzzle)


def constants(puzzle: Sudoku) -> dict[str, int]:
    lowest, *_, highest = puzzle.digit_range
    return {"size": puzzle.size, "lowest": lowest, "highest": highest}


@cache
def cell_names(size: int) -> tuple[str, ...]:
    return tuple(grids.cell_name(cell, size) for cell in range(size * size))
