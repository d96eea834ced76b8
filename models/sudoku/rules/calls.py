"""The built-in rules as functions in a user's expression, on a model's variables.

A call gives the rule's declaration its arguments directly, so they may be any numbers. `verify`
has its own functions, in `checked_calls.py`.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from ...core.expressions import Expr, Value, Var
from ...errors import InputError
from ...language.parse.limits import HEAVY_STEP, StepCounter
from ...language.translate.values import sequence, whole
from ...rules import Rule
from ..grids import as_rows, cell_name
from ..puzzle import Sudoku
from .arguments import SHAPES, Arguments
from .clues import clue_of
from .library import BuiltInRule, callable_rules
from .names import board_names, library_names


def names_for(puzzle: Sudoku, digits: Sequence[Value]) -> dict[str, Any]:
    """The names that the user's rules may use, standing for these variables."""
    caller = _Caller(puzzle, digits)
    offered = {name: partial(caller.condition, name) for name in callable_rules()}
    own, new = puzzle.declared.definitions, offered | {"grid": as_rows(digits)}
    return board_names(puzzle, digits) | {name: new[name] for name in new if name not in own}


class _Caller:
    def __init__(self, puzzle: Sudoku, digits: Sequence[Value]) -> None:
        self._puzzle, self._digits = puzzle, digits
        self._steps = StepCounter()  # The rule that makes a call counts it as only one step.
        self._names = library_names(puzzle, digits)
        self._cells = {d.index: cell for cell, d in enumerate(digits) if isinstance(d, Var)}

    def condition(self, name: str, *args: Any) -> Value:
        entry = callable_rules()[name]
        try:
            arguments = self._arguments(entry, args)
            self._steps.spend(self._rough_steps(args))
            clue = clue_of(Rule(name), arguments, self._puzzle)
            return clue.condition(self._names, self._digits)
        except InputError as error:
            raise InputError(f"{name}(): {error.cause}") from None

    def _rough_steps(self, args: Sequence[Any]) -> int:
        """A declaration may relate each two of its cells, or each cell of the grid to a few."""
        count = sum(len(arg) if isinstance(arg, list | tuple) else 1 for arg in args)
        return HEAVY_STEP * count + count**2 if args else 4 * HEAVY_STEP * len(self._digits)

    def _arguments(self, entry: BuiltInRule, args: Sequence[Any]) -> Arguments:
        shape = SHAPES[entry.takes]
        if not shape.called and not args:
            return shape.read(None, self._puzzle)
        read = _READERS.get(entry.takes, _cells)
        if not shape.called or not _fits(read, args):
            raise InputError(f"expected {entry.name}({shape.called})")
        if entry.reads_places:
            return shape.read(list(map(self._name, read(*args)["cells"])), self._puzzle)
        return read(*args)

    def _name(self, digit: Value) -> str:
        if not isinstance(digit, Var) or digit.index not in self._cells:
            raise InputError(
                "it depends on where its cells are, so it takes only cells of the grid"
            )
        return cell_name(self._cells[digit.index], self._puzzle.size)


def _fits(read: Callable[..., Arguments], args: Sequence[Any]) -> bool:
    try:
        inspect.signature(read).bind(*args)
    except TypeError:
        return False
    return True


def _numbers(items: Any) -> tuple[Value, ...]:
    listed = tuple(items) if isinstance(items, list) else sequence(items)
    if not listed:
        raise InputError("the list is empty")
    return tuple(map(whole, listed))


def _cells(first: Any, *others: Any) -> Arguments:
    is_single = isinstance(first, int | Expr)
    return {"cells": _numbers((first, *others) if others or is_single else first)}


def _two_cells(first: Any, *others: Any) -> Arguments:
    if len(cells := _cells(first, *others)["cells"]) != 2:
        raise InputError(f"takes two digits, not {len(cells)}")
    return {"a": cells[0], "b": cells[1]}


def _cells_and_sum(cells: Any, total: Any) -> Arguments:
    return {"cells": _numbers(cells), "total": whole(total), "has_total": True}


def _cells_and_optional_sum(cells: Any, total: Any = None) -> Arguments:
    return _cells_and_sum(cells, 0 if total is None else total) | {"has_total": total is not None}


def _cells_and_copy(cells: Any, copy: Any) -> Arguments:
    cells, copy = _numbers(cells), _numbers(copy)
    if len(cells) != len(copy):
        raise InputError(f"the lists have {len(cells)} and {len(copy)} items")
    return {"cells": cells, "copy": copy}


def _outside_clue(line: Any, clue: Any) -> Arguments:
    return {"line": _numbers(line), "clue": whole(clue), "has_every_digit": False}


def _cells_and_digits(cells: Any, digits: Any) -> Arguments:
    return {"cells": _numbers(cells), "digits": _numbers(digits)}


_READERS: dict[str, Callable[..., Arguments]] = {
    "two cells": _two_cells,
    "cells and sum": _cells_and_sum,
    "cells and optional sum": _cells_and_optional_sum,
    "outside clue": _outside_clue,
    "cells and digits": _cells_and_digits,
    "cells and copy": _cells_and_copy,
}
