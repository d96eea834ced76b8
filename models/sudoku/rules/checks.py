"""The built-in rules as `verify` sees them: `over`, `differ` and `check` in the library.

It reads each rule's value afresh, and shares nothing with `arguments` and `clues`, so that a
mistake on either side shows as a disagreement. The values are already known to be well formed.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from ...errors import validated
from ...fields import Whole
from ...language.evaluate.evaluator import evaluate
from ...language.parse.definitions import expression
from ...puzzle import per_puzzle
from ...rules import Rule
from ..puzzle import Sudoku
from .geometry import Positions, geometry_of
from .library import library

_PLACE = re.compile(r"r(\d+)c(\d+)", re.IGNORECASE)
# Each name that `check` may read, with the key that gives it and that key's type.
_NUMBERS = {
    "total": ("sum", Whole),
    "clue": ("clue", Whole),
    "digits": ("digits", tuple[Whole, ...]),
}


class Check(NamedTuple):
    """What one rule asks of one list of cells. `constants` are the other names in `condition`."""

    rule: Rule
    cells: tuple[int, ...]
    differ: bool
    condition: str | None
    constants: tuple[tuple[str, Any], ...]

    def holds(self, digits: Sequence[int]) -> bool:
        """Whether these digits, row by row, keep it. Only its own cells need be filled."""
        held = tuple([digits[cell] for cell in self.cells])
        if self.differ and len(set(held)) < len(held):
            return False
        return self.condition is None or _is_true(self.condition, held, self.constants)


@per_puzzle
def checks(puzzle: Sudoku) -> list[Check]:
    """All that the puzzle's built-in rules ask, in the order of the rules."""
    used = (rule for rule in puzzle.rules if not rule.function and rule.name in library())
    locate = geometry_of(puzzle).cells
    return [
        check
        for rule in used
        for check in stated_checks(rule, _stated(rule.value, puzzle.size), locate, puzzle)
    ]


def stated_checks(
    rule: Rule, stated: dict[str, Any], locate: Callable[[Any], tuple[int, ...]], puzzle: Sudoku
) -> list[Check]:
    """The checks of a rule with these places and numbers. `locate` finds the places' digits."""
    board, entry, digits = geometry_of(puzzle), library()[rule.name], puzzle.digit_range
    stated = stated | {"size": puzzle.size, "lowest": min(digits), "highest": max(digits)}
    stated["has_total"] = "total" in stated
    lists = [stated["places"]]
    if entry.over:
        names = stated | _board_names(puzzle, stated["places"])
        lists = evaluate(expression(entry.over), names, {})
    read = sorted(expression(entry.check).body.names) if entry.check else []

    def constants(places: Positions) -> tuple[tuple[str, Any], ...]:
        known = stated | {"places": places}
        if "in_box" in read:
            known["in_box"] = tuple(board.box_of[place] for place in places)
        return tuple([(name, known[name]) for name in read if name in known])

    return [
        Check(rule, locate(places), entry.differ, entry.check, constants(places))
        for places in lists
    ]


def _stated(value: Any, size: int) -> dict[str, Any]:
    """The places and the numbers that are written after a rule's name."""
    keys = value if isinstance(value, dict) else {"cells": value}
    places = _places(keys.get("cells"))
    if "line" in keys:
        axis, number = keys["line"][0].lower(), int(keys["line"][1:])
        places = tuple((number, i) if axis == "r" else (i, number) for i in range(1, size + 1))
        if validated(bool, keys.get("from_end", False)):
            places = tuple(reversed(places))
    numbers = {
        name: validated(annotation, keys[key])
        for name, (key, annotation) in _NUMBERS.items()
        if keys.get(key) is not None
    }
    return {"places": places, "copy": _places(keys.get("copy"))} | numbers


def _places(written: object) -> Positions:
    return tuple([(int(r), int(c)) for r, c in _PLACE.findall(str(written))])


def _board_names(puzzle: Sudoku, listed: Positions) -> dict[str, Any]:
    """The names with which `over` picks places out."""
    board = geometry_of(puzzle)

    def unmarked(*marks: str) -> tuple[Positions, ...]:
        marked = {tuple(sorted(_places(r.value))) for r in puzzle.rules if r.name in marks}
        return tuple(pair for pair in board.apart(0, 1) if pair not in marked)

    return {
        "boxes": board.boxes,
        "apart": board.apart,
        "beside": board.beside,
        "is_listed": frozenset(listed).__contains__,
        "unmarked": unmarked,
    }


@lru_cache(maxsize=1 << 14)
def _is_true(condition: str, held: tuple[int, ...], constants: tuple[tuple[str, Any], ...]) -> bool:
    return bool(evaluate(expression(condition), dict(constants, held=held), {}))
