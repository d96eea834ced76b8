"""Follows each pattern's distance from home as its tiles move.

A pattern's *state* is one integer: `taken` in bits 0 to 31 and the order in bits 32 to 47 (see
`numbering`), and above them a *level*, which is its distance plus some multiple of 4.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ...compiled.bits import trailing_zeros
from ...compiled.jit import kernel, subroutine
from .numbering import Grid, beside, numbering_for, order_of, place_of, region_around
from .patterns import MOST_CELLS, TableId, View
from .pointers import int32_at, int64_at, uint16_at
from .position import Position
from .store import fetch

_ORDER, LEVEL = 32, 48
_HIGH_LEVEL = 1 << 12  # a multiple of 4 that no descent can use up

# All that a look-up needs: the addresses of the table and of its numbering's arrays, their
# dimensions, and the pattern's frame.
_ADDRESSES = ("upper", "lower", "zone_at", "reordered")
LOOKUP = np.dtype(
    [(name, np.int64) for name in ("bits", *_ADDRESSES, "words", "low_bits", "cells", "size")]
    + [("frame", np.int8, MOST_CELLS)],
    align=True,
)

_loaded: dict[TableId, np.ndarray] = {}


class Heuristic:
    """The tables of some views, ready for the kernels. With no views it is Manhattan distance."""

    def __init__(self, views: Sequence[View], reserve: Callable[[int], None]) -> None:
        self._patterns = [(side, pattern) for side, view in enumerate(views) for pattern in view]
        self.lookups = np.zeros(len(self._patterns), LOOKUP)
        self.pattern_of = np.zeros((MOST_CELLS, 2), np.uint8)  # [tile, view]
        for index, (side, pattern) in enumerate(self._patterns):
            table, lookup = pattern.table, self.lookups[index]
            if table not in _loaded:
                _loaded.setdefault(table, fetch(table, reserve))
            numbering = numbering_for(table.height, table.width, table.size)
            self._grid = numbering.grid
            lookup["bits"] = _loaded[table].ctypes.data
            for name in _ADDRESSES:
                lookup[name] = getattr(numbering, name).ctypes.data
            lookup["words"], lookup["low_bits"] = numbering.words, numbering.low_bits
            lookup["cells"], lookup["size"] = len(pattern.frame), table.size
            lookup["frame"][: len(pattern.frame)] = pattern.frame
            self.pattern_of[list(pattern.tiles), side] = index

    def assess(self, board: Position) -> tuple[np.ndarray, list[int]]:
        """Each pattern's state on a board that can be solved, and the two views' estimates."""
        states = np.zeros(len(self._patterns), np.int64)
        if not self._patterns:
            return states, [board.manhattan] * 2
        estimates = [0, 0]
        cell_of = {tile: cell for cell, tile in enumerate(board.tiles)}
        for index, (side, pattern) in enumerate(self._patterns):
            frame = pattern.frame
            placed = sorted((frame[cell_of[tile]], frame[tile]) for tile in pattern.tiles)
            taken = sum(1 << cell for cell, _ in placed)
            order = order_of([home for _, home in placed])
            parity = sum(board.apart(cell_of[tile], tile) for tile in pattern.tiles) % 2
            states[index], distance = _descend(
                self._grid, self.lookups, index, taken, order, frame[board.blank], parity
            )
            estimates[side] += distance
        return states, estimates


@subroutine
def _stored_bit(lookup: Any, taken: int, order: int, blank: int) -> int:
    rank = int32_at(lookup.upper, taken >> lookup.low_bits)
    rank += int32_at(lookup.lower, taken & (1 << lookup.low_bits) - 1)
    zone = int32_at(lookup.zone_at, rank * lookup.cells + blank)
    return int64_at(lookup.bits, zone * lookup.words + (order >> 6)) >> (order & 63) & 1


@subroutine
def moved(lookup: Any, state: int, source: int, target: int) -> int:
    """The state after a tile slides from `source` to `target`, both in the table's frame."""
    taken, order, level = state & (1 << _ORDER) - 1, state >> _ORDER & 0xFFFF, state >> LEVEL
    before = place_of(taken, source)
    taken ^= 1 << source | 1 << target
    after = place_of(taken, target)
    order = uint16_at(lookup.reordered, (order * lookup.size + before) * lookup.size + after)
    closer = _stored_bit(lookup, taken, order, source) ^ (level + 1 >> 1 & 1)
    return taken | order << _ORDER | (level + 1 - 2 * closer) << LEVEL


@kernel
def _descend(
    grid: Grid, lookups: np.ndarray, index: int, taken: int, order: int, blank: int, parity: int
) -> tuple[int, int]:
    """A pattern's state, and its distance: the number of steps down that lead home."""
    lookup = lookups[index]
    level = _HIGH_LEVEL + 2 * _stored_bit(lookup, taken, order, blank) + parity
    start = state = taken | order << _ORDER | level << LEVEL
    while True:
        lower, blank = _step_down(grid, lookup, state, blank)
        if lower == state:
            return start, level - (state >> LEVEL)
        state = lower


@subroutine
def _step_down(grid: Grid, lookup: Any, state: int, blank: int) -> tuple[int, int]:
    """A state and blank one move closer to home; at home, the same ones."""
    taken = state & grid.everywhere
    targets = region_around(grid, taken, blank)
    while targets:
        target = trailing_zeros(targets)
        targets &= targets - 1
        sources = beside(grid, 1 << target) & taken
        while sources:
            source = trailing_zeros(sources)
            sources &= sources - 1
            after = moved(lookup, state, source, target)
            if after >> LEVEL < state >> LEVEL:
                return after, source
    return state, blank
