"""Numbers the entries of a table, so that a move changes the number in a few look-ups.

An entry is a zone and an order:

- `taken` is the set of cells that the pattern's tiles stand on, as a bit mask. They wall the
  other cells off into regions, and the blank roams its region for free. A *zone* is a `taken`
  with one of its regions.
- An *order* says which tile is which: the rank of their permutation, read row by row. A move along
  a row keeps it. One along a column takes a tile from one place in that reading to another.
"""

from __future__ import annotations

import math
from functools import cache
from itertools import combinations, permutations
from typing import NamedTuple

import numpy as np

from ...compiled.bits import popcount, trailing_zeros
from ...compiled.jit import kernel, subroutine


class Grid(NamedTuple):
    """The masks that keep a shifted set of cells on the board."""

    width: int
    everywhere: int
    not_leftmost: int
    not_rightmost: int


class Numbering(NamedTuple):
    """The numbering of all tables with one shape and one number of tiles."""

    grid: Grid
    # A mask's rank among those with as many bits is upper[its high bits] + lower[its low bits].
    low_bits: int
    upper: np.ndarray
    lower: np.ndarray
    zone_at: np.ndarray  # [rank of taken, the blank's cell]
    taken: np.ndarray  # [zone]
    region: np.ndarray  # [zone]
    reordered: np.ndarray  # [order, a tile's place before, its place after]
    words: int  # how many 64-bit words hold a bit for each order


@cache
def numbering_for(height: int, width: int, size: int) -> Numbering:
    cells = height * width
    everywhere = (1 << cells) - 1
    leftmost = sum(1 << row * width for row in range(height))
    grid = Grid(width, everywhere, everywhere ^ leftmost, everywhere ^ leftmost << width - 1)
    bits = [1 << cell for cell in range(cells)]
    masks = np.sort(np.fromiter(map(sum, combinations(bits, size)), np.int64))

    low_bits = cells // 2
    upper = np.searchsorted(masks, np.arange(1 << cells - low_bits) << low_bits).astype(np.int32)
    lower = np.zeros(1 << low_bits, np.int32)
    lower[masks & len(lower) - 1] = np.arange(len(masks)) - upper[masks >> low_bits]

    zone_at = np.zeros((len(masks), cells), np.int32)
    taken, region = np.empty((2, len(masks) * (cells - size)), np.int64)
    zones = _find_zones(grid, masks, zone_at, taken, region)
    taken, region = taken[:zones].copy(), region[:zones].copy()
    words = -(-math.factorial(size) // 64)
    return Numbering(grid, low_bits, upper, lower, zone_at, taken, region, _reordered(size), words)


def order_of(tiles: list[int]) -> int:
    """The rank of a permutation in dictionary order."""
    rank = 0
    for place, tile in enumerate(tiles):
        rank = rank * (len(tiles) - place) + sum(later < tile for later in tiles[place:])
    return rank


@cache
def _reordered(size: int) -> np.ndarray:
    orders = np.array(list(permutations(range(size))))
    digits = size ** np.arange(size)[::-1]
    codes = orders @ digits
    reordered = np.empty((len(orders), size, size), np.uint16)
    for before, after in np.ndindex(size, size):
        places = list(range(size))
        places.insert(after, places.pop(before))
        reordered[:, before, after] = np.searchsorted(codes, orders[:, places] @ digits)
    return reordered


@subroutine
def beside(grid: Grid, cells: int) -> int:
    """The cells next to any of these."""
    sideways = (cells & grid.not_leftmost) >> 1 | (cells & grid.not_rightmost) << 1
    return (sideways | cells >> grid.width | cells << grid.width) & grid.everywhere


@subroutine
def region_around(grid: Grid, taken: int, cell: int) -> int:
    region, grown = 0, 1 << cell
    while grown != region:
        region = grown
        grown |= beside(grid, region) & ~taken
    return region


@subroutine
def place_of(taken: int, cell: int) -> int:
    """How many of the pattern's tiles come before this cell."""
    return popcount(taken & (1 << cell) - 1)


@kernel
def _find_zones(
    grid: Grid, masks: np.ndarray, zone_at: np.ndarray, taken: np.ndarray, region: np.ndarray
) -> int:
    zones = 0
    for rank in range(len(masks)):
        free = grid.everywhere & ~masks[rank]
        while free:
            cells = region_around(grid, masks[rank], trailing_zeros(free))
            taken[zones], region[zones] = masks[rank], cells
            free ^= cells
            while cells:
                zone_at[rank, trailing_zeros(cells)] = zones
                cells &= cells - 1
            zones += 1
    return zones
