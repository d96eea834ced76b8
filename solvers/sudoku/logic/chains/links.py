"""The pencil marks as a graph, in the arrays that the kernels read.

A *candidate* is a pencil mark, numbered from 0 by cell and then digit. Two candidates are *rivals*
if they cannot both be true. A *group* is candidates of which exactly one is true: a cell's, or a
digit's in a house. A *fact* is 2 * candidate + 1 for "it is true", or 2 * candidate for "false".
"""

from __future__ import annotations

from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..layout import Layout
from ..sets import members

# An array of int32. numpy's stubs would take some of its elements for arrays.
Numbers: TypeAlias = Any


class Links(NamedTuple):
    """List i of `rivals` runs from `rivals_at[i]` to `rivals_at[i + 1]`, and so for the others."""

    cell: Numbers
    digit: Numbers
    rivals: Numbers  # of a candidate, those in its own cell first
    rivals_at: Numbers
    groups: Numbers  # of a candidate, its cell's first
    groups_at: Numbers
    members: Numbers  # of a group: the cells come first, then house by house each digit
    members_at: Numbers
    are_rivals: NDArray[np.bool_]


class _Tables(NamedTuple):
    """The lists of an empty grid, padded to one length with a candidate that never exists."""

    rivals: Numbers
    groups: Numbers
    members: Numbers


def link(layout: Layout, marks: list[int]) -> Links:
    size, tables = layout.size, _tables(layout)
    present = np.flatnonzero(np.array(marks)[:, None] >> np.arange(1, size + 1) & 1)
    number = np.full(size**3 + 1, -1, np.int32)
    number[present] = np.arange(len(present))
    padded_rivals = number.take(tables.rivals[present])
    are_rivals = np.zeros((len(present), len(present) + 1), np.bool_)
    are_rivals[np.arange(len(present))[:, None], padded_rivals] = True  # padding: the last column
    return Links(
        (present // size).astype(np.int32),
        (present % size + 1).astype(np.int32),
        *_packed(padded_rivals),
        *_packed(tables.groups[present]),
        *_packed(number.take(tables.members)),
        are_rivals,
    )


def _packed(padded: Numbers) -> tuple[Numbers, Numbers]:
    kept = np.flatnonzero(padded >= 0)
    row_starts = np.arange(len(padded) + 1) * padded.shape[1]
    return padded.take(kept), kept.searchsorted(row_starts).astype(np.int32)


@lru_cache(maxsize=16)
def _tables(layout: Layout) -> _Tables:
    size, area = layout.size, layout.size**2
    rows_first = (*layout.boxes, *layout.rows, *layout.columns, *layout.houses[3 * size :])
    index = {house: i for i, house in enumerate(layout.houses)}
    peers, houses = [], []
    for cell in range(area):
        own = [house for house in rows_first if house.bits >> cell & 1]
        near = [peer for house in own for peer in house.cells if peer != cell]
        peers.append(list(dict.fromkeys((*near, *members(layout.peers[cell])))))
        houses.append([size + index[house] for house in own])  # The cells' groups come first.
    of_cells = np.arange(area * size, dtype=np.int32).reshape(area, size)
    others = _padded([[other for other in range(size) if other != digit] for digit in range(size)])
    in_cell = of_cells[:, others].reshape(area * size, size - 1)
    return _Tables(
        np.hstack((in_cell, _for_each_digit(peers, size))),
        np.hstack((of_cells.reshape(-1, 1) // size, _for_each_digit(houses, size))),
        np.vstack((of_cells, _for_each_digit([list(h.cells) for h in layout.houses], size))),
    )


def _for_each_digit(lists: list[list[int]], size: int) -> Numbers:
    """A padded row for each list and digit, in which an item becomes `item * size + digit`."""
    items = _padded(lists)[:, None, :]
    spread = items * size + np.arange(size, dtype=np.int32)[:, None]
    return np.where(items < 0, items, spread).reshape(len(lists) * size, -1)


def _padded(lists: list[list[int]]) -> Numbers:
    width = max(map(len, lists))
    return np.array([each + [-1] * (width - len(each)) for each in lists], np.int32)
