"""Checks a filled grid, with no model and no solver.

The names of the rule language are defined here a second time, on plain numbers. Sharing them with
`rules/names.py` would let the model and this check agree on the same mistake.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..declared.hidden import completed
from ..declared.variables import misfit
from ..errors import brief
from ..kind import frozen
from ..language.declared import Constant
from ..problem import Solution
from .puzzle import Sudoku
from .rules.checked_calls import placed, rule_functions
from .rules.checks import checks
from .rules.geometry import geometry_of


def violation(puzzle: Sudoku, solution: Solution) -> str | None:
    """The first fault in the grid's shape, its givens, its houses or the built-in rules."""
    size, rows, board = puzzle.size, solution.get("grid"), geometry_of(puzzle)
    if not _has_length(rows, size) or not all(_has_length(row, size) for row in rows or ()):
        return f"expected a grid of {size} rows of {size}"
    if puzzle.variables and (fault := misfit(puzzle.answer, solution.get("values", {}))):
        return fault
    if solution.keys() - {"grid", "values" if puzzle.variables else "grid"}:
        keys = "keys 'grid' and 'values'" if puzzle.variables else "key 'grid'"
        return f"a solution has only the {keys}, not {brief(list(solution))}"
    digits = _row_by_row(solution["grid"])
    lowest, highest = (puzzle.digits.min, puzzle.digits.max) if puzzle.digits else (1, size)
    for name, digit, given in zip(board.names, digits, _row_by_row(puzzle.grid), strict=True):
        if type(digit) is not int or not lowest <= digit <= highest:
            return f"{name} is {brief(digit)}, not a digit from {lowest} to {highest}"
        if given is not None and given >= lowest and digit != given:
            return f"{name} is {digit}, but {given} is given"
    for house, cells in board.houses.items():
        held = [digits[cell] for cell in cells]
        if len(set(held)) < size:
            return f"{house} has {max(held, key=held.count)} more than once"
    return next((f"breaks {each.rule}" for each in checks(puzzle) if not each.holds(digits)), None)


def values(puzzle: Sudoku, solution: Solution) -> dict[str, Any]:
    """Each name's value. A hidden variable gets one that keeps the rules, if any does."""
    given = {name: frozen(value) for name, value in solution.get("values", {}).items()}
    known = plain_names(puzzle, _row_by_row(solution["grid"])) | given
    hidden = {name: each for name, each in puzzle.extents.items() if name not in given}
    return dict(completed(puzzle.declared, known, hidden, solution))


def plain_names(puzzle: Sudoku, filled: Sequence[int]) -> dict[str, Any]:
    """The names that a rule may use, but for the variables, given the digits row by row."""
    board = geometry_of(puzzle)
    digits = tuple(map(placed, filled, board.places))
    rows = tuple([digits[at : at + board.size] for at in range(0, len(digits), board.size)])
    grid = {} if "grid" in puzzle.declared.definitions else {"grid": rows}
    return dict(zip(board.names, digits, strict=True)) | grid | functions(puzzle, digits)


def functions(puzzle: Sudoku, digits: Sequence[int]) -> dict[str, Any]:
    """The names that read no digit until they are called. A place off the board raises."""
    board = geometry_of(puzzle)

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
    rules = rule_functions(puzzle, digits).items()
    return {name: rule for name, rule in rules if name not in puzzle.declared.definitions} | {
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
