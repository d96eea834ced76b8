"""A sudoku on the workbench: give digits, and lay rules on the selected cells."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from ...models.errors import InputError, KeyPath
from ...models.sudoku import Sudoku
from ...models.sudoku.grids import SYMBOLS, cell_index
from ...models.sudoku.rules.arguments import SHAPES
from ...models.sudoku.rules.library import BuiltInRule, library
from ...models.sudoku.rules.names import cell_names
from ..palette import ANSWER, FAINT
from ..pictures.sketch import Sketch
from ..shapes import Box, Point, Shape, Style, Text
from ..workbench.board import Board, Click, Data, Tool
from ..workbench.grids import GridText
from ..workbench.plain import in_words
from ..workbench.rules import needed, rule_tools, typed, typed_list
from .picture import backdrop, sketch
from .picture.geometry import CELL, CellPositions

STARTERS = {
    f"Sudoku {size}x{size}": "kind: sudoku\ngrid: |\n" + f"  {'.' * size}\n" * size
    for size in (9, 6, 4)
}

_EXAMPLE = (
    "apart(line)",
    "all(abs(a - b) >= 3 for a, b in windows(line, 2))",
    "r1c1 + r2c2 == 10",
)


def board(puzzle: Sudoku) -> Board:
    return _SudokuBoard(puzzle, sketch(puzzle, None))


class _SudokuBoard(Board):
    def __init__(self, puzzle: Sudoku, drawn: Sketch) -> None:
        self._puzzle, self._names = puzzle, cell_names(puzzle.size)
        corner = backdrop(puzzle).margin * (1 + 1j)
        cells = CellPositions(puzzle.size).centres(range(puzzle.size**2))
        self._centres = {name: corner + at for name, at in zip(self._names, cells, strict=True)}
        built_in = {name: _rule_tool(puzzle, rule) for name, rule in library().items()}
        super().__init__(
            drawn.board,
            drawn.captions,
            {name: Box(at, CELL, CELL, Style()) for name, at in self._centres.items()},
            [*self._digit_tools(), *rule_tools(puzzle, built_in, _EXAMPLE)],
            "Blue digits occur in some solution. Grey ones are not yet decided.",
        )

    def marks(self, candidates: Data, undecided: Data | None) -> list[Shape]:
        given, shapes = set(map(str, self._puzzle.givens)), list[Shape]()
        doubts = self._by_cell(undecided) if undecided else {}
        for name, digits in self._by_cell(candidates).items():
            if name not in given:
                shapes += self._pencilled(self._centres[name], digits, doubts.get(name, ()))
        return shapes

    def listing(self, candidates: Data, undecided: Data | None) -> list[str]:
        return in_words(candidates, undecided) if "values" in candidates else []

    def options(self, candidates: Data) -> dict[str, list[str]]:
        return {name: list(map(str, each)) for name, each in self._by_cell(candidates).items()}

    def spots_in(self, label: str) -> list[str]:
        return super().spots_in(label.lower()) or [
            self._names[cell]
            for index, house in enumerate(self._puzzle.houses[: 2 * self._puzzle.size])
            if f"line: {'rc'[index // len(house)]}{index % len(house) + 1}," in label.lower()
            for cell in house
        ]

    def add_clues(self, click: Click, clues: Mapping[KeyPath, Any]) -> None:
        if clues:
            self._write(click, {(int(r), int(c)): digit for (_, r, c), digit in clues.items()})

    def _by_cell(self, candidates: Data) -> dict[str, list[int]]:
        cells = (digits for row in candidates["grid"] for digits in row)
        return dict(zip(self._names, cells, strict=True))

    def _pencilled(self, at: Point, found: Sequence[int], doubts: Sequence[int]) -> Iterator[Text]:
        if len(found) == 1 and not doubts:
            yield Text(at, str(found[0]), CELL * 0.46, ANSWER)
            return
        digits = self._puzzle.digit_range
        across = math.ceil(math.sqrt(len(digits)))
        step, middle = 0.72 * CELL / max(across, 3), complex(across, -(-len(digits) // across)) / 2
        size = step * (1 if digits[-1] < 10 else 0.72)
        for digit in (*found, *doubts):
            row, column = divmod(digit - digits[0], across)
            place = at + step * (complex(column + 0.5, row + 0.6) - middle)
            yield Text(place, str(digit), size, ANSWER if digit in found else FAINT)

    def _digit_tools(self) -> Iterator[Tool]:
        for digit in self._puzzle.digit_range:
            keys = [_letter(digit).lower()]
            yield Tool(str(digit), partial(self._give, digit), "button", keys=keys)
        yield Tool("Erase", partial(self._give, None), "button", keys=["backspace", "delete", "."])

    def _give(self, digit: int | None, click: Click) -> None:
        places = [_place(self._puzzle, name) for name in click.selection("a cell")]
        self._write(click, dict.fromkeys(places, digit))

    def _write(self, click: Click, changes: Mapping[tuple[int, int], int | None]) -> None:
        puzzle = self._puzzle
        blanks = (".", "_", "*") if puzzle.blank is None else (".", "_", "*", "0", 0)
        rows = [[None if each == puzzle.blank else each for each in row] for row in puzzle.grid]
        text = GridText(r"\s|+\-/,", blanks, _letter, "")
        click.set("grid", text.changed(click.data.get("grid"), rows, changes))


def _letter(digit: int) -> str:
    return SYMBOLS[digit] if digit else "0"


def _place(puzzle: Sudoku, name: str) -> tuple[int, int]:
    return divmod(cell_index(name, puzzle.size), puzzle.size)


def _rule_tool(puzzle: Sudoku, rule: BuiltInRule) -> Tool:
    group, how, fields, value_of = _FORMS[SHAPES[rule.takes].takes]

    def apply(click: Click) -> None:
        value = value_of(puzzle, click)
        click.add_rule(rule.name if value is None else {rule.name: value})

    return Tool(rule.name, apply, "menu", f"{rule.means}. {how}".strip(), group, fields)


def _cells(puzzle: Sudoku, click: Click) -> list[str]:
    return click.selection("its cells")


def _cells_and_sum(puzzle: Sudoku, click: Click, read: Callable[[Click, str], Any]) -> Data:
    cells, total = _cells(puzzle, click), read(click, "sum")
    return {"cells": cells} | ({} if total is None else {"sum": total})


def _cells_and_digits(puzzle: Sudoku, click: Click) -> Data:
    digits = typed_list(click, "digits")
    if len(digits) == 1 and puzzle.digit_range[-1] < 10 and str(digits[0]).isdecimal():
        digits = list(map(int, str(digits[0])))
    return {"cells": _cells(puzzle, click), "digits": digits}


def _cells_and_copy(puzzle: Sudoku, click: Click) -> Data:
    cells = _cells(puzzle, click)
    return {"cells": cells[: len(cells) // 2], "copy": cells[len(cells) // 2 :]}


def _outside_clue(puzzle: Sudoku, click: Click) -> Data:
    """The first cell is beside the clue. In a corner, a second one shows the way."""
    (row, column), *others = (_place(puzzle, name) for name in click.selection("a border cell"))
    ends, ways = (0, puzzle.size - 1), []
    if column in ends and all(r == row for r, _ in others):
        ways.append((f"r{row + 1}", column))
    if row in ends and all(c == column for _, c in others):
        ways.append((f"c{column + 1}", row))
    if len(ways) != 1:
        raise InputError("select the cell beside the clue, and then the next in its row or column")
    [(line, end)] = ways
    return {"line": line, "clue": needed(click, "clue")} | ({"from_end": True} if end else {})


_ON_CELLS, _IN_ORDER = "On selected cells", "Select the cells in order."
# By what a rule takes: its group in the menu, how to use it, its fields, and its value.
_FORMS: dict[str, tuple[str, str, dict[str, str], Callable[[Sudoku, Click], Any]]] = {
    "nothing": ("On the whole grid", "", {}, lambda puzzle, click: None),
    "cells": (_ON_CELLS, _IN_ORDER, {}, _cells),
    "two cells": ("On two cells", "", {}, lambda puzzle, click: click.selection("two cells", 2)),
    "cells, sum": (_ON_CELLS, _IN_ORDER, {"sum": ""}, partial(_cells_and_sum, read=needed)),
    "cells, sum (optional)": (
        _ON_CELLS,
        "",
        {"sum": "optional"},
        partial(_cells_and_sum, read=typed),
    ),
    "cells, digits": (_ON_CELLS, "", {"digits": "1 2 3"}, _cells_and_digits),
    "cells, copy": (_ON_CELLS, "Select one list and then the other.", {}, _cells_and_copy),
    "line, clue, from_end (optional)": (
        "Outside the grid",
        "Select the cell beside the clue.",
        {"clue": ""},
        _outside_clue,
    ),
}
