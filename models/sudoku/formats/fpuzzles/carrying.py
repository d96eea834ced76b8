"""Says a sudoku's rules as f-puzzles constraints, wherever one means just the same."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Any

from ....rules import Rule
from ... import Sudoku, grids
from ...rules.clues import Clue, clues
from .constraints import STEPS, SWITCHES, rules_of, rules_of_item
from .shapes import Spot, distance, name_of, named_in, names, outside, ray, spots

Constraints = dict[str, Any]

_LINES = {
    "thermo": "thermometer",
    "slow_thermo": "slowthermometer",
    "palindrome": "palindrome",
    "renban": "renban",
    "whisper": "whispers",
    "zipper": "zipperline",
    "between": "betweenline",
    "region_sum": "regionsumline",
    "entropic": "entropicline",
    "modular": "modularline",
}
_ON_BORDERS = {
    "white_dot": ("difference", {}),
    "black_dot": ("ratio", {}),
    "x_pair": ("xv", {"value": "X"}),
    "v_pair": ("xv", {"value": "V"}),
}
_OUTSIDE = {"sandwich": "sandwichsum", "x_sum": "xsum", "skyscraper": "skyscraper"}
_NEGATIVES = ({"negative": ["xv"]}, {"negative": ["ratio"]}, {"nonconsecutive": True})
_CANDIDATES = re.compile(r"(r\d+c\d+) in \[(\d\d?(?:, \d\d?)*)\]")


class Carrier:
    """`constraints` and `candidates` carry all of the puzzle's rules but those `left`."""

    def __init__(self, puzzle: Sudoku) -> None:
        self._puzzle, self._size = puzzle, puzzle.size
        self.constraints: Constraints = {}
        self.candidates: dict[str, list[int]] = {}
        built_in = {id(clue.rule): clue for clue in clues(puzzle)}
        self.left: list[Rule] = []
        for rule in puzzle.rules:
            clue = built_in.get(id(rule))
            if found := self._built_in(clue) if clue else self._own(rule):
                self.constraints = _joined(self.constraints, found)
            elif not self._takes_as_candidates(rule):
                self.left.append(rule)
        self._carry_negatives()

    def _built_in(self, clue: Clue) -> Constraints | None:
        name, given, size = clue.rule.name, clue.arguments, self._size
        at = spots(given.get("cells", given.get("line", ())), size)
        cells, total = names(at), given.get("total")
        match name:
            case "diagonals":
                return {"diagonal+": True, "diagonal-": True}
            case "windoku":
                boxes = [_square(top, left, 3) for top in (2, 6) for left in (2, 6)]
                return {"extraregion": [{"cells": names(box)} for box in boxes]}
            case "disjoint_groups" if self._puzzle.houses[2 * size :] != usual_boxes(size):
                return None  # Readers differ on what it means in other regions.
            case "anti_knight" | "anti_king" | "disjoint_groups":
                return {key: True for key, rule in SWITCHES.items() if rule == name}
            case "distinct" if sorted(at) == ray((0, 0), STEPS["DR"], size):
                return {"diagonal-": True}
            case "distinct" if sorted(at) == ray((0, size + 1), STEPS["DL"], size):
                return {"diagonal+": True}
            case "distinct" if len(at) == size:  # SudokuPad expects every digit in an extra region.
                return {"extraregion": [{"cells": cells}]}
            case "distinct" | "cage" if total != 0:
                return {"killercage": [{"cells": cells} | ({"value": str(total)} if total else {})]}
            case "minimum" | "maximum" if self._touches(name, at):
                return None  # The format has one list, in which neighbours leave each other alone.
            case "even" | "odd" | "minimum" | "maximum":
                return {name: [{"cell": cell} for cell in dict.fromkeys(cells)]}
            case "arrow":
                return {"arrow": [{"cells": cells[:1], "lines": [cells]}]}
            case "renban" if len(set(at)) < len(at):
                return None
            case "region_sum" if not self._puzzle.has_boxes:
                return None
            case _ if name in _LINES and len(at) > 1:
                return {_LINES[name]: [{"lines": [cells]}]}
            case _ if name in _ON_BORDERS and distance(*at) == 1:
                key, settings = _ON_BORDERS[name]
                return {key: [{"cells": cells} | settings]}
            case _ if name in _OUTSIDE:
                return {_OUTSIDE[name]: [{"cell": outside(at), "value": str(given["clue"])}]}
            case "little_killer" if total:
                return _little_killer(at, total, size)
            case "quadruple" if sorted(at) == _square(*min(at), 2) and 0 < len(given["digits"]) < 5:
                return {"quadruple": [{"cells": cells, "values": list(given["digits"])}]}
            case "clone":
                return {
                    "clone": [{"cells": cells, "cloneCells": names(spots(given["copy"], size))}]
                }
            case "column_indexer" | "row_indexer":
                return {name.replace("_", ""): [{"cells": cells}]}
        return None

    def _touches(self, key: str, at: Sequence[Spot]) -> bool:
        earlier = named_in(self.constraints.get(key, []), self._size)
        return any(distance(a, b) <= 1 for a in at for b in earlier)

    def _own(self, rule: Rule) -> Constraints | None:
        """The constraint that the reader would turn into this very expression, if there is one."""
        if rule.name != "require" or rule.says:
            return None
        for key, item in _guesses(str(rule.value), self._size):
            if rules_of_item(key, item, self._size) == [{"require": rule.value}]:
                return {key: [item]}
        return None

    def _takes_as_candidates(self, rule: Rule) -> bool:
        found = rule.name == "require" and not rule.says and _CANDIDATES.fullmatch(str(rule.value))
        if not found or not (at := named_in(found[1], self._size)):
            return False
        (row, column), digits = at[0], [int(digit) for digit in found[2].split(",")]
        if self._puzzle.grid[row - 1][column - 1] or name_of(at[0]) in self.candidates:
            return False
        if not set(digits) <= set(self._puzzle.digit_range):
            return False
        self.candidates[name_of(at[0])] = digits
        return True

    def _carry_negatives(self) -> None:
        """What these forbid depends on the dots, so the reader is asked what each would add."""
        has_dots = self.constraints.keys() & {"difference", "ratio"}
        alike = {} if has_dots else {"non_consecutive": "all_white_dots"}
        for negative in _NEGATIVES if self.left else ():
            wider = _joined(self.constraints, negative)
            before, after = (rules_of(each, [], self._size) for each in (self.constraints, wider))
            added = [Rule.parse(rule) for rule in after if rule not in before]
            wanted = [Rule(alike[r.name]) if r.name in alike else r for r in self.left]
            if all(rule in wanted for rule in added):
                self.constraints = wider
                self.left = [r for r, w in zip(self.left, wanted, strict=True) if w not in added]


def usual_boxes(size: int) -> tuple[grids.Cells, ...]:
    return grids.boxes(*grids.default_box(size))


def _joined(constraints: Constraints, more: Constraints) -> Constraints:
    lists = {k: [*constraints.get(k, ()), *v] for k, v in more.items() if isinstance(v, list)}
    return constraints | more | lists


def _square(top: int, left: int, side: int) -> list[Spot]:
    return [(top + down, left + right) for down in range(side) for right in range(side)]


def _little_killer(at: list[Spot], total: int, size: int) -> Constraints | None:
    """Only for the cells of a whole diagonal, since SudokuSolver goes by the direction alone."""
    for direction, (down, right) in STEPS.items():
        start = (at[0][0] - down, at[0][1] - right)
        if not {0, size + 1}.isdisjoint(start) and ray(start, (down, right), size) == at:
            item = {"cell": name_of(start), "direction": direction, "cells": names(at)}
            return {"littlekillersum": [item | {"value": str(total)}]}
    return None


def _guesses(text: str, size: int) -> Iterator[tuple[str, dict[str, Any]]]:
    """The constraints on these cells that the reader says with `require`."""
    at, number = named_in(text, size), re.search(r"[=>]= (\d{1,6})\b", text)
    if len(at) < 2:
        return
    if number and distance(*at[:2]) == 1:
        yield "difference", {"cells": names(at[:2]), "value": number[1]}
        yield "ratio", {"cells": names(at[:2]), "value": number[1]}
    if number:
        yield "whispers", {"lines": [names([at[0], *at[1::2]])], "value": number[1]}
    yield "entropicline", {"lines": [names(dict.fromkeys(at))]}
    bulb, shaft = (named_in(side, size) for side in text.partition("==")[::2])
    if 1 < len(bulb) <= size <= 9 and shaft:
        origin = min(bulb, key=lambda spot: distance(spot, shaft[0]))
        yield "arrow", {"cells": names(sorted(bulb)), "lines": [names([origin, *shaft])]}
