"""Checks a filled grid, with no model and no solver."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..errors import brief
from ..problem import Solution
from .grids import cell_name
from .rules.names import names_for

if TYPE_CHECKING:
    from .puzzle import Sudoku


def violation(puzzle: Sudoku, solution: Solution) -> str | None:
    size, rows = puzzle.size, solution.get("grid")
    if not _has_length(rows, size) or not all(_has_length(row, size) for row in rows or ()):
        return f"expected a grid of {size} rows of {size}"
    if len(solution) > 1:
        return f"a solution has only the key 'grid', not {brief(list(solution))}"
    digits = [digit for row in solution["grid"] for digit in row]
    for cell, (digit, given) in enumerate(zip(digits, puzzle.cells, strict=True)):
        if type(digit) is not int or not 1 <= digit <= size:
            return f"{cell_name(cell, size)} is {brief(digit)}, not a digit from 1 to {size}"
        if given and digit != given:
            return f"{cell_name(cell, size)} is {digit}, but {given} is given"
    for index, house in enumerate(puzzle.houses):
        held = [digits[cell] for cell in house]
        if len(set(held)) < size:
            return f"{puzzle.house_name(index)} has {max(held, key=held.count)} more than once"
    if not puzzle.rules:
        return None
    names = names_for(puzzle, digits)
    for clue in puzzle.clues:
        if not clue.condition(names, digits):
            return f"breaks {clue.rule}"
    return puzzle.declared.violation(names)


def _has_length(value: object, size: int) -> bool:
    return isinstance(value, list | tuple) and len(value) == size
