"""From the symbols in a grid's cells to a sudoku: blanks, alphabets and pencil marks."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from itertools import pairwise
from string import ascii_uppercase
from typing import Any

from ...errors import InputError, brief
from .. import Sudoku, grids

BLANKS = frozenset(["", *"._*-?xX\u00b7\u30fb\u25a1"])
SIZES = range(grids.SMALLEST, grids.LARGEST + 1)
_NUMBER = re.compile(r"[0-9]{1,2}(\.0)?")
_VALUES = {letter: value for value, letter in enumerate(ascii_uppercase, 10)}


class BadCell(InputError):
    """Its `offset` is the cell's number."""


def is_cell(symbol: str, size: int) -> bool:
    """Whether some alphabet for this size has the symbol."""
    if symbol in BLANKS or (len(symbol) == 1 and symbol.upper() in ascii_uppercase[:size]):
        return symbol in BLANKS or size > 9
    return _is_marks(symbol, size) or (
        bool(_NUMBER.fullmatch(symbol)) and int(float(symbol)) <= size
    )


def is_zeros_and_ones(cells: Sequence[str]) -> bool:
    """Whether these are more likely a maze's walls or a matrix's roads than a sudoku's givens."""
    zeros, ones = cells.count("0"), cells.count("1")
    return 20 * (zeros + ones) >= 19 * len(cells) and 8 * ones > max(len(cells), 8)


def sudoku_from(symbols: Sequence[str], **keys: Any) -> Sudoku:
    size = math.isqrt(len(symbols))
    if size * size != len(symbols) or size not in SIZES:
        raise InputError(f"{len(symbols)} cells do not make a square grid (9x9 has 81)")
    marks = {cell: symbol for cell, symbol in enumerate(symbols) if _is_marks(symbol, size)}
    digits, alphabet = _digits(["" if c in marks else s for c, s in enumerate(symbols)], size)
    if alphabet:
        keys["meta"] = keys.get("meta", {}) | {"alphabet": alphabet}
    puzzle = Sudoku.from_cells(digits, **keys)
    return puzzle.with_rules(*_eliminations(puzzle, marks))


def _is_marks(symbol: str, size: int) -> bool:
    if size > 9 or len(symbol) < 2:
        return False
    return all(a < b for a, b in pairwise(f"0{symbol}{chr(ord('1') + size)}"))


def _eliminations(puzzle: Sudoku, marks: dict[int, str]) -> list[dict[str, str]]:
    """One rule for the pencil marks that say more than the givens do."""
    tests = []
    for cell, symbol in marks.items():
        seen = {puzzle.cells[other] for house in puzzle.houses if cell in house for other in house}
        if set(range(1, puzzle.size + 1)) - seen - set(allowed := list(map(int, symbol))):
            tests.append(f"{grids.cell_name(cell, puzzle.size)} in {allowed}")
    return [{"require": " and ".join(tests)}] if tests else []


def _digits(symbols: list[str], size: int) -> tuple[list[int], str | None]:
    """The digits from 1 up, and the alphabet if it is not Kenzan's own."""
    distinct = {symbol: symbol.upper() for symbol in symbols}
    blanks = BLANKS - {"x", "X"} if size > 23 and _is_lettered(distinct, size) else BLANKS
    if "." in distinct or ("0" in distinct and size < 10):
        blanks -= {"?"}  # Beside the usual blanks, it is a digit that someone could not read.
    used = {symbol: upper for symbol, upper in distinct.items() if symbol not in blanks}
    values = {symbol: _value(upper) for symbol, upper in used.items()}
    alphabet = None
    if _is_lettered(used, size):
        values = {symbol: max(value - 9, min(value, 0)) for symbol, value in values.items()}
        alphabet = f"A-{ascii_uppercase[size - 1]}"
    elif size > 9 and _counts_from_zero([values.get(symbol) for symbol in symbols], size):
        values = {symbol: value + (value >= 0) for symbol, value in values.items()}
        alphabet = f"0-{grids.SYMBOLS[size - 1] if max(map(len, used)) == 1 else size - 1}"
    for symbol, value in values.items():
        if not 0 <= value <= size:
            cause = f"{brief(symbol)} is not a blank or a digit of a {size}x{size} grid"
            raise BadCell(cause, offset=symbols.index(symbol))
    return [values.get(symbol, 0) for symbol in symbols], alphabet


def _value(upper: str) -> int:
    return int(float(upper)) if _NUMBER.fullmatch(upper) else _VALUES.get(upper, -1)


def _is_lettered(symbols: dict[str, str], size: int) -> bool:
    """Whether A is 1: there are no digits, and some letter is too large to count on from 9."""
    values = [_value(upper) for symbol, upper in symbols.items() if symbol not in BLANKS]
    has_digits = any(upper.isdigit() and upper != "0" for upper in symbols.values())
    return not has_digits and max(values, default=0) > size


def _counts_from_zero(values: list[int | None], size: int) -> bool:
    """Whether 0 is a digit, as in 0-F, and not a blank, as in 1-G."""
    if 0 not in values:
        return False
    repeats = any([values[cell] for cell in line].count(0) > 1 for line in grids.lines(size))
    is_blank = repeats or size in values
    if is_blank and None in values:
        why = "it repeats in a line" if repeats else f"there is a {grids.SYMBOLS[size]} or {size}"
        cause = f"is 0 a digit or a blank? Blanks have another sign here, yet {why}"
        raise BadCell(f"{cause}; write every blank as '.'", offset=values.index(0))
    return not is_blank
