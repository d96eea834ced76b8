"""A 9x9 board as one vector, and how to move about in it.

A *band* is three boxes side by side, and a *stack* three boxes on top of one another. Each lane of
the vector holds the cells of one band where one digit can still go:

    lane    0  1  2   3  4  5  ...  12 13 14   15   16 17 18  ...  25 26 27   28 to 31
    digit   1  1  1   2  2  2        5  5  5    -    6  6  6        9  9  9    -
    band    0  1  2   0  1  2        0  1  2    -    0  1  2        0  1  2    -

The lanes marked `-` stay zero. In a lane, the cell in row r of the band and column c is bit
10r + c. The tenth bit of each row is a *guard*: it is zero on a board, and catches carries and
borrows, so that one addition works on three rows separately.
"""

from typing import Any

import numpy as np

from ...compiled.bits import trailing_zeros
from ...compiled.jit import subroutine
from .vector import LANES, load, shuffle, store

Vector = Any

ROW_STARTS = 1 | 1 << 10 | 1 << 20
GUARDS = ROW_STARTS << 9
CELLS = GUARDS - ROW_STARTS

_HALF = LANES // 2
# The lane of each digit's first band. While a grid is read, its blanks use lanes 28 to 30.
_FIRST_LANE = np.array([28, 0, 3, 6, 9, 12, 16, 19, 22, 25], np.uint8)

EMPTY_BOARD = np.zeros((1, LANES), np.uint32)
EMPTY_BOARD[0, _FIRST_LANE[1:, None] + np.arange(3)] = CELLS
USED_LANES = sum(1 << int(lane) for lane in np.flatnonzero(EMPTY_BOARD))


def _turn(digits: int, bands: int) -> Any:
    """Read each lane from so many digits and bands further on, going round within its half."""

    def source(lane: int) -> int:
        half, place = divmod(lane, _HALF)
        digit, band = divmod(place, 3)
        if digit == 5:
            return lane
        return half * _HALF + (digit + digits) % 5 * 3 + (band + bands) % 3

    return shuffle(source)


next_band, previous_band = _turn(0, 1), _turn(0, 2)
_digit_1_on, _digit_2_on, _digit_3_on, _digit_4_on = (_turn(step, 0) for step in (1, 2, 3, 4))
_other_half = shuffle(lambda lane: lane ^ _HALF)
_blanks = shuffle(lambda lane: int(_FIRST_LANE[0]) + lane % _HALF % 3)


@subroutine
def other_digits(cells: Vector) -> Vector:
    """For each digit, the cells that any other digit has."""
    opposite = _other_half(cells)
    both = cells | opposite
    return opposite | _digit_1_on(both) | _digit_2_on(both) | _digit_3_on(both) | _digit_4_on(both)


@subroutine
def several_other_digits(cells: Vector) -> Vector:
    """For each digit, the cells that two or more other digits have."""
    once = _other_half(cells)
    either, both = cells | once, cells & once
    twice = _digit_1_on(both) | _digit_2_on(both) | _digit_3_on(both) | _digit_4_on(both)
    for more in (
        _digit_1_on(either),
        _digit_2_on(either),
        _digit_3_on(either),
        _digit_4_on(either),
    ):
        twice |= once & more
        once |= more
    return twice


@subroutine
def whole_rows(cells: Vector) -> Vector:
    """Every cell of the rows that hold one of these cells."""
    carried = (cells + CELLS) & GUARDS
    return carried - (carried >> 9)


@subroutine
def without_first(cells: Vector) -> Vector:
    """These cells, less the first of each row."""
    return cells & ((cells | GUARDS) - ROW_STARTS)


@subroutine
def read_grid(grid: np.ndarray, boards: np.ndarray) -> None:
    """Make `boards[0]` the board of 81 digits, on which a blank (0) can still be anything."""
    store(boards, 0, load(EMPTY_BOARD, 0) & 0)
    for row in range(3):
        for column in range(9):
            for band in range(3):
                digit = grid[27 * band + 9 * row + column]
                boards[0, np.uint64(_FIRST_LANE[digit] + band)] |= 1 << (10 * row + column)
    givens = load(boards, 0)
    store(boards, 0, (givens | _blanks(givens)) & load(EMPTY_BOARD, 0))


@subroutine
def write_grid(board: np.ndarray, grid: np.ndarray) -> None:
    """Spell out a solved board as 81 digits."""
    for digit in range(1, 10):
        for band in range(3):
            cells = board[_FIRST_LANE[digit] + band]
            for row in range(3):
                column = trailing_zeros(cells >> 10 * row)
                grid[np.uint64(27 * band + 9 * row + column)] = digit
