"""Grids as text, cells by name, and the houses of a board.

A cell is its index, row by row from 0. A house is a row, a column, or a box or region. These
are the model's houses: `verify` works out its own, in `rules/geometry.py`.
"""

from __future__ import annotations

import math
import re
from collections.abc import Container, Sequence
from functools import cache
from typing import NamedTuple, TypeVar

from ..errors import InputError, brief
from ..fields import as_text

SMALLEST, LARGEST = 4, 25
SYMBOLS = ".123456789ABCDEFGHIJKLMNOP"

T = TypeVar("T")
Cells = tuple[int, ...]
Rows = tuple[tuple[int, ...], ...]
# A blank is 0, or None where 0 is a digit.
Givens = tuple[tuple[int | None, ...], ...]

_DIGITS = {s: d for d, symbol in enumerate(SYMBOLS) for s in (symbol, symbol.lower())}
_DIGITS |= {"0": 0} | dict.fromkeys("._*")
_SIZES = {size * size: size for size in range(SMALLEST, LARGEST + 1)}
_GIVENS = (None, *range(LARGEST + 1))
_BORDERS = re.compile(r"[\s|+\-/,]+")
_CELL = re.compile(r"r(\d{1,3})c(\d{1,3})", re.IGNORECASE)


class RowColumn(NamedTuple):
    """A cell as an index into rows of digits, from 0. It prints as the cell's name."""

    row: int
    column: int

    def __str__(self) -> str:
        return f"r{self.row + 1}c{self.column + 1}"


def cell_name(cell: int, size: int) -> str:
    return str(RowColumn(*divmod(cell, size)))


def is_cell_name(name: str) -> bool:
    return _CELL.fullmatch(name) is not None


def cell_index(name: object, size: int) -> int:
    match = _CELL.fullmatch(name) if isinstance(name, str) else None
    if not match:
        raise InputError(f"expected a cell such as r1c1, not {brief(name)}")
    row, column = int(match[1]), int(match[2])
    if not (1 <= row <= size and 1 <= column <= size):
        raise InputError(f"{name} is outside the {size}x{size} grid")
    return (row - 1) * size + column - 1


def as_line(cells: Sequence[int | None], blank: int | None = 0) -> str:
    return "".join(["." if digit == blank else SYMBOLS[digit] if digit else "0" for digit in cells])


def as_rows(cells: Sequence[T]) -> tuple[tuple[T, ...], ...]:
    size = math.isqrt(len(cells))
    return tuple(tuple(cells[start : start + size]) for start in range(0, len(cells), size))


def read_grid(value: object, digits: range | None = None) -> Givens:
    """Rows from text, rows of text, or rows of numbers. `digits` are 1 to the size by default."""
    if to_lists := getattr(value, "tolist", None):  # a numpy array
        value = to_lists()
    is_flat = isinstance(value, list | tuple) and len(value) in _SIZES and value[0] in _GIVENS
    if isinstance(value, list | tuple) and not is_flat:
        rows = [_read_row(row, len(value), index) for index, row in enumerate(value)]
        cells = [digit for row in rows for digit in row]
    elif isinstance(value, list | tuple):
        cells = [_read_digit(item) for item in value]
    else:
        cells = _read_text(as_text(value), _SIZES)
    if (size := _SIZES.get(len(cells))) is None:
        raise InputError(
            f"{len(cells)} cells do not make a square grid from {SMALLEST}x{SMALLEST} to "
            f"{LARGEST}x{LARGEST} (9x9 has 81)"
        )
    digits = digits or range(1, size + 1)
    if strays := set(cells).difference(digits, (0, None)):
        cell = cells.index(max(filter(None, strays)))
        span = f"{digits[0]} to {digits[-1]}"
        raise InputError(f"{cell_name(cell, size)} is {cells[cell]}, but digits run from {span}")
    return as_rows(cells if 0 in digits else [digit or 0 for digit in cells])


def read_regions(value: object) -> str:
    """One letter a cell, from text or rows of text."""
    rows = value if isinstance(value, list | tuple) else [value]
    parts = (part for row in rows for part in (row if isinstance(row, list | tuple) else [row]))
    return re.sub(r"[\s/]+", "", "".join(map(as_text, parts)))


def default_box(size: int) -> tuple[int, int]:
    height = max(h for h in range(1, math.isqrt(size) + 1) if size % h == 0)
    return height, size // height


@cache
def lines(size: int) -> tuple[Cells, ...]:
    """The rows, then the columns."""
    rows = as_rows(range(size * size))
    return (*rows, *zip(*rows, strict=True))


@cache
def boxes(height: int, width: int) -> tuple[Cells, ...]:
    size = height * width
    return tuple(
        tuple((top + r) * size + left + c for r in range(height) for c in range(width))
        for top in range(0, size, height)
        for left in range(0, size, width)
    )


def regions(letters: str, size: int) -> tuple[Cells, ...]:
    if len(letters) != size * size:
        raise InputError(f"needs a letter for each of {size * size} cells, not {len(letters)}")
    found: dict[str, list[int]] = {}
    for cell, letter in enumerate(letters):
        found.setdefault(letter, []).append(cell)
    for letter, cells in found.items():
        if len(cells) != size:
            raise InputError(f"region {letter!r} has {len(cells)} cells, not {size}")
    return tuple(map(tuple, found.values()))


@cache
def offset_pairs(size: int, down: int, right: int) -> tuple[tuple[int, int], ...]:
    """Each cell with the one that far from it."""
    return tuple(
        (r * size + c, (r + down) * size + c + right)
        for r in range(size)
        for c in range(size)
        if 0 <= r + down < size and 0 <= c + right < size
    )


def _read_row(row: object, size: int, index: int) -> list[int | None]:
    try:
        if isinstance(row, list | tuple):
            digits = list(map(_read_digit, row))
        else:
            digits = _read_text(as_text(row), (size,))
    except InputError as error:
        raise error.under(index) from None
    if len(digits) != size:
        raise InputError(f"this row has {len(digits)} cells, but there are {size} rows", (index,))
    return digits


def _read_text(text: str, counts: Container[int]) -> list[int | None]:
    words = [word for word in _BORDERS.split(text) if word]
    if len(words) in counts and all(len(word) <= 2 for word in words):
        return list(map(_read_digit, words))
    try:
        return [_DIGITS[symbol] for symbol in "".join(words)]
    except KeyError as error:
        symbol = error.args[0]
        raise InputError(
            f"{symbol!r} is not a digit or a blank", offset=text.index(symbol)
        ) from None


def _read_digit(item: object) -> int | None:
    if type(item) is int and item >= 0:
        return item
    text = "." if item is None else as_text(item)
    if text in _DIGITS:
        return _DIGITS[text]
    if text.isascii() and text.isdigit() and len(text) <= 2:
        return int(text)
    raise InputError(f"{brief(item)} is not a digit or a blank")
