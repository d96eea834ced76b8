"""The built-in rules as functions in a user's expression, on a solution's plain numbers.

The model has its own functions, in `calls.py`, and has already refused a call that is ill formed.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any

from ...errors import InputError
from ...puzzle import per_puzzle
from ...rules import Rule
from ..puzzle import Sudoku
from .checks import Check, stated_checks
from .geometry import Position, geometry_of
from .library import callable_rules, library

# The name under which `check` reads a call's second argument.
_SECOND = {
    "cells and sum": "total",
    "cells and optional sum": "total",
    "outside clue": "clue",
    "cells and digits": "digits",
}


class PlacedDigit(int):
    """A cell's digit that remembers its place, for a rule such as `maximum` to look around it."""

    place: Position


@cache
def placed(digit: int, place: Position) -> PlacedDigit:
    found = PlacedDigit(digit)
    found.place = place
    return found


def rule_functions(puzzle: Sudoku, digits: Sequence[int]) -> dict[str, Callable[..., bool]]:
    return {name: partial(_holds, puzzle, digits, name) for name in callable_rules()}


def _holds(puzzle: Sudoku, digits: Sequence[int], name: str, *args: Any) -> bool:
    entry = library()[name]
    held: Any
    copied: Any = ()
    stated: dict[str, Any]
    if entry.takes in _SECOND:
        held, second = (*args, None)[:2]
        stated = {} if second is None else {_SECOND[entry.takes]: second}
    elif entry.takes == "cells and copy":
        held, copied = args[0], args[1]
        stated = {"copy": tuple(range(len(held), len(held) + len(copied)))}
    else:
        held, stated = args[0] if len(args) == 1 and not isinstance(args[0], int) else args, {}
    if entry.reads_places:
        stated["places"] = tuple([_place(digit, name) for digit in held])
    else:  # an item's place is only its position among the arguments
        stated["places"] = tuple(range(len(held)))
        digits = [*held, *copied]
    return all(check.holds(digits) for check in _checks_of(puzzle)(name, *stated.items()))


@per_puzzle
def _checks_of(puzzle: Sudoku) -> Callable[..., list[Check]]:
    @cache
    def checks(name: str, *stated: tuple[str, Any]) -> list[Check]:
        locate = geometry_of(puzzle).cells if library()[name].reads_places else tuple
        return stated_checks(Rule(name), dict(stated), locate, puzzle)

    return checks


def _place(digit: object, name: str) -> Position:
    if not isinstance(digit, PlacedDigit):
        raise InputError(f"{name}() takes cells of the grid, with no arithmetic on them")
    return digit.place
