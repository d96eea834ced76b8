"""Builds a table by breadth-first search from the goal, on sets of entries held as bits.

Every array here has a row for each zone, with a bit for each order (see `numbering`). A move
along a row of the board maps a zone to another and keeps the orders, so it is an OR of two rows.

A move takes one tile to a cell of the other colour, as on a chessboard. Two things follow:

- All entries of a zone have distances of one parity. Each level reads the zones of one parity and
  writes the others, so one array holds both the old frontier and the new.
- A move changes the distance by exactly 1. Bit 1 of the new distance says which way, and that one
  bit is all that the table stores.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import count
from typing import NamedTuple

import numpy as np

from ...compiled.bits import popcount, trailing_zeros
from ...compiled.jit import kernel, subroutine
from .numbering import Numbering, beside, numbering_for, place_of
from .patterns import TableId

_WORDS_PER_CALL = 1 << 17
COPIES_IN_MEMORY = 3


class _Sweep(NamedTuple):
    bits: np.ndarray
    seen: np.ndarray
    frontier: np.ndarray
    in_frontier: np.ndarray  # [zone]: how many bits its row of `frontier` has
    unseen: np.ndarray  # [zone]
    reordered: np.ndarray  # [place before, place after, order]


def build(table: TableId, advance: Callable[[float], None]) -> np.ndarray:
    """The table's bits. `advance` is called with each further share of the work done."""
    numbering = numbering_for(table.height, table.width, table.size)
    zones, orders = len(numbering.taken), len(numbering.reordered)
    bits, seen, frontier = (np.zeros((zones, numbering.words), np.int64) for _ in range(3))
    by_move = np.ascontiguousarray(numbering.reordered.transpose(1, 2, 0))
    sweep = _Sweep(bits, seen, frontier, np.zeros(zones, np.int64), np.full(zones, orders), by_move)
    goal = (numbering.taken == table.homes) & (numbering.region == table.region)
    seen[goal, 0] = frontier[goal, 0] = sweep.in_frontier[goal] = 1
    sweep.unseen[goal] -= 1

    cells = range(table.height * table.width)
    black = sum(1 << cell for cell in cells if sum(divmod(cell, table.width)) % 2)
    parities = np.bitwise_count((numbering.taken ^ table.homes) & black) % 2
    batches = 1 + bits.size // _WORDS_PER_CALL
    by_parity = [np.array_split(np.flatnonzero(parities == odd), batches) for odd in (0, 1)]
    for distance in count(1):
        reached = 0
        for batch in by_parity[distance % 2]:
            new = _reach(numbering, sweep, batch, distance)
            advance(new / (zones * orders))
            reached += new
        if not reached:
            break
    return bits


@kernel
def _reach(numbering: Numbering, sweep: _Sweep, zones: np.ndarray, distance: int) -> int:
    """Find the entries of these zones that lie at this distance, and say how many there are."""
    reached = 0
    stored = -(distance >> 1 & 1)
    for zone in zones:
        new = 0
        if sweep.unseen[zone] and _gather(numbering, sweep, zone):
            frontier, seen, bits = sweep.frontier[zone], sweep.seen[zone], sweep.bits[zone]
            for word in range(len(frontier)):
                fresh = frontier[word] & ~seen[word]
                frontier[word] = fresh
                seen[word] |= fresh
                bits[word] |= fresh & stored
                new += popcount(fresh)
        sweep.in_frontier[zone] = new
        sweep.unseen[zone] -= new
        reached += new
    return reached


@subroutine
def _gather(numbering: Numbering, sweep: _Sweep, zone: int) -> bool:
    """Add to the zone's frontier all that is one move from the others'. False if nothing is.

    What the row held two levels ago may stay, since all of that has been seen.
    """
    taken, region = numbering.taken[zone], numbering.region[zone]
    any_found = False
    tiles = beside(numbering.grid, region) & taken
    while tiles:
        here = trailing_zeros(tiles)
        tiles &= tiles - 1
        origins = beside(numbering.grid, 1 << here) & region
        while origins:
            origin = trailing_zeros(origins)
            origins &= origins - 1
            earlier = taken ^ 1 << here ^ 1 << origin
            rank = numbering.upper[earlier >> numbering.low_bits]
            rank += numbering.lower[earlier & len(numbering.lower) - 1]
            source = int(numbering.zone_at[rank, here])
            if sweep.in_frontier[source]:
                any_found = True
                _carry(sweep, source, zone, place_of(earlier, origin), place_of(taken, here))
    return any_found


@subroutine
def _carry(sweep: _Sweep, source: int, zone: int, before: int, after: int) -> None:
    old, new = sweep.frontier[source], sweep.frontier[zone]
    if before == after:
        for word in range(len(old)):
            new[word] |= old[word]
        return
    reordered = sweep.reordered[before, after]
    for word in range(len(old)):
        orders = old[word]
        while orders:
            order = reordered[np.uint64(word * 64 + trailing_zeros(orders))]
            orders &= orders - 1
            new[np.uint64(order >> 6)] |= 1 << (order & 63)
