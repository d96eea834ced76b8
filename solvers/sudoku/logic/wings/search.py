"""Finds the large wings that rule something out.

`marks[cell]` has a bit for each digit, and `sees[cell, other]` says whether two cells must differ.
The first cells of `wing` are a body, and the next is its tip.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ....compiled.bits import popcount
from ....compiled.jit import kernel, subroutine
from ..board import Board
from ..layout import Layout
from ..sets import as_bits, members

# An array of int64. numpy's stubs would take some of its elements for arrays.
Numbers: TypeAlias = Any
Sees = NDArray[np.bool_]

_HOUSES_A_CALL = 27
_USUAL_ROOM = 16


def useful_wings(board: Board, size: int) -> Iterator[tuple[int, int, int]]:
    """Each wing's body, its tip, and the digits that it is certain to use."""
    marks, sees, houses = np.array(board.marks), board.layout.sees, _houses(board.layout)
    tips, scratch = np.array(members(board.with_marks(2, 2)), int), np.empty((3, size), np.int64)
    for first in range(0, len(houses), _HOUSES_A_CALL):
        board.run.tick()
        some, found = houses[first : first + _HOUSES_A_CALL], np.empty((_USUAL_ROOM, size + 1), int)
        while (count := _search(marks, sees, some, tips, scratch, found)) > len(found):
            found = np.empty((count, size + 1), int)
        yield from ((as_bits(body), tip, certain) for *body, tip, certain in found[:count].tolist())


@lru_cache(maxsize=16)
def _houses(layout: Layout) -> Numbers:
    return np.array([house.cells for house in layout.houses])


@cache
def compile_kernel() -> None:
    nothing, table = np.empty(0, np.int64), np.empty((3, 2), np.int64)
    _search(nothing, np.empty((0, 0), np.bool_), table[:0], nothing, table, table)


@kernel
def _search(
    marks: Numbers, sees: Sees, houses: Numbers, tips: Numbers, scratch: Numbers, found: Numbers
) -> int:
    """Count the wings, and list as many as fit. Bodies grow depth first, a cell at a time."""
    # For each depth: the next place in the house to try, and the digits of the cells before it.
    wing, places, digits = scratch[0], scratch[1], scratch[2]
    size, count = len(wing), 0
    for house in houses:
        depth = places[0] = digits[0] = 0
        while depth >= 0:
            if depth == size - 1:
                if popcount(digits[depth]) == size:
                    count = _try_tips(marks, sees, house, tips, wing, digits[depth], found, count)
                depth -= 1
            elif places[depth] == len(house):
                depth -= 1
            else:
                wing[depth] = cell = house[places[depth]]
                places[depth] += 1
                wider = digits[depth] | marks[cell]
                if popcount(marks[cell]) >= 2 and popcount(wider) <= size:
                    depth += 1
                    places[depth], digits[depth] = places[depth - 1], wider
    return count


@subroutine
def _try_tips(
    marks: Numbers,
    sees: Sees,
    house: Numbers,
    tips: Numbers,
    wing: Numbers,
    digits: int,
    found: Numbers,
    count: int,
) -> int:
    last = len(wing) - 1
    for tip in tips:
        if marks[tip] & ~digits or tip in house:
            continue
        hinges = marks[tip] & ~_unseen(marks, sees[tip], wing, last)
        certain = digits if hinges == marks[tip] else marks[tip] ^ hinges
        wing[last] = tip
        if hinges and _has_victim(marks, sees, wing, certain):
            if count < len(found):
                for i in range(len(wing)):
                    found[count, i] = wing[i]
                found[count, len(wing)] = certain
            count += 1
    return count


@subroutine
def _unseen(marks: Numbers, seen: Sees, wing: Numbers, length: int) -> int:
    """The digits that have a place out of sight, among the wing's first cells."""
    digits = 0
    for i in range(length):
        digits |= 0 if seen[wing[i]] else marks[wing[i]]
    return digits


@subroutine
def _has_victim(marks: Numbers, sees: Sees, wing: Numbers, certain: int) -> bool:
    victims = 0
    for cell in range(len(marks)):
        if marks[cell] & certain:
            victims |= marks[cell] & ~_unseen(marks, sees[cell], wing, len(wing))
    return victims & certain != 0
