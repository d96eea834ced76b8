"""Finds cells whose fillings exclude a digit.

`marks[cell]` has a bit for each digit, and `sees[cell, other]` says whether two cells must differ.
A *small* cell has no more marks than there are cells to fill, so that they could empty it. A result
is a row for each cell: its number, and the digits that it takes in some filling.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ....compiled.bits import popcount
from ....compiled.jit import kernel, subroutine
from ..board import Board
from ..sets import members

Numbers = NDArray[np.int64]
Sees = NDArray[np.bool_]

_FIRST_CELLS_A_CALL = 81
_NO_CELL = -1
# Digits start at bit 1, so a pair is a triple whose third cell holds this.
_NO_DIGIT = 1


def alignments(board: Board, size: int) -> Iterator[dict[int, int]]:
    """Sets of cells that lose a digit, each cell with the digits that it keeps."""
    marks, sees = np.array(board.marks), board.layout.sees
    small = np.array(members(board.with_marks(2, size)), np.int64)
    scratch, result = np.empty((3, len(marks)), np.int64), np.empty((3, 2), np.int64)
    first = 0
    while first < len(marks):
        board.run.tick()
        end = min(first + _FIRST_CELLS_A_CALL, len(marks))
        if _search(marks, sees, small, size, first, end, scratch, result):
            yield dict(result[:size].tolist())
            end = int(result[0, 0]) + 1
        first = end


@cache
def compile_kernel() -> None:
    nothing, table = np.empty(0, np.int64), np.empty((3, 2), np.int64)
    _search(nothing, np.empty((0, 0), np.bool_), nothing, 2, 0, 0, table, table)


@kernel
def _search(
    marks: Numbers,
    sees: Sees,
    small: Numbers,
    size: int,
    first: int,
    end: int,
    scratch: Numbers,
    result: Numbers,
) -> bool:
    """Try pairs that start from `first` to `end`. A third cell is small, and sees one of them."""
    near_one, near_both, near_all = scratch[0], scratch[1], scratch[2]
    for one in range(first, end):
        of_one = _those_seeing(sees[one], small, len(small), near_one) if marks[one] else 0
        for other in range(one + 1, len(marks)):
            of_both = _those_seeing(sees[other], near_one, of_one, near_both) if marks[other] else 0
            if of_both < 2:
                continue
            result[0, 0], result[1, 0], result[2, 0] = one, other, _NO_CELL
            if size == 2:
                if _excludes(marks, sees, near_both, of_both, result):
                    return True
                continue
            for third in small:
                if (sees[one, third] or sees[other, third]) and third != one and third != other:
                    result[2, 0] = third
                    of_all = _those_seeing(sees[third], near_both, of_both, near_all)
                    if of_all >= 2 and _excludes(marks, sees, near_all, of_all, result):
                        return True
    return False


@subroutine
def _those_seeing(sees_it: Sees, cells: Numbers, count: int, kept: Numbers) -> int:
    length = 0
    for i in range(count):
        kept[length] = cells[i]
        length += int(sees_it[cells[i]])
    return length


@subroutine
def _excludes(marks: Numbers, sees: Sees, witnesses: Numbers, count: int, result: Numbers) -> bool:
    """Whether one of the result's cells has a digit that is in no filling."""
    a, b, c = result[0, 0], result[1, 0], result[2, 0]
    marks_c = _NO_DIGIT if c == _NO_CELL else marks[c]
    kept_a = kept_b = kept_c = 0
    untried_a = marks[a]
    while untried_a:
        digit_a = untried_a & -untried_a
        untried_a ^= digit_a
        untried_b = marks[b] & ~digit_a if sees[a, b] else marks[b]
        while untried_b:
            digit_b = untried_b & -untried_b
            untried_b ^= digit_b
            if kept_a & digit_a and kept_b & digit_b and kept_c == marks_c:
                continue
            free = marks_c & ~(digit_a * sees[a, c]) & ~(digit_b * sees[b, c])
            for i in range(count):
                left = marks[witnesses[i]] & ~digit_a & ~digit_b
                if popcount(left) < 2:
                    free = free & ~left if left else 0
            if free:
                kept_a, kept_b, kept_c = kept_a | digit_a, kept_b | digit_b, kept_c | free
    result[0, 1], result[1, 1], result[2, 1] = kept_a, kept_b, kept_c
    return kept_a != marks[a] or kept_b != marks[b] or kept_c != marks_c
