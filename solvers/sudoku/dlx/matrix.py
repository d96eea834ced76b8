"""States a sudoku as an exact cover problem.

An *option* puts a digit in a cell. It covers the *item* of that cell, and an item for that digit in
each group of the cell. A solution covers the *primary* items, those of cells and houses, exactly
once, and the items of smaller groups at most once.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ....models.sudoku.rules.groups import Group
from .dance import CHOSEN, FINISHED, LEVEL, NODES, DancingLinks, dance

_BYTES_A_NODE = 150  # At the peak, while the links are built.


class ExactCover:
    """A search that goes on where its last call ended. `groups` come largest first."""

    def __init__(self, size: int, cells: Sequence[int], groups: Sequence[Group]) -> None:
        self._size, self._cells = size, len(cells)
        # Item 0 is the root of the list of primary items.
        items = 1 + len(cells) + size * len(groups)
        primary = len(cells) + size * sum(len(group) == size for group in groups)
        self._links = _link(*_options(size, cells, groups), items, primary)
        self._path = np.zeros(len(cells) + 1, np.uint32)
        self._state = np.zeros(3, np.int64)
        self._untouched = DancingLinks(*(array.copy() for array in self._links))
        self._fruitless_calls: int | None = 0  # None once there is a solution.

    @staticmethod
    def bytes_needed(size: int, groups: Sequence[Group]) -> int:
        return _BYTES_A_NODE * size * (size * size + sum(map(len, groups)))

    @property
    def finished(self) -> bool:
        return self._state[LEVEL] == FINISHED

    @property
    def nodes(self) -> int:
        return int(self._state[NODES])

    def count(self, work: int) -> int:
        """How many more solutions turn up in so much work."""
        nowhere = np.empty((0, self._cells), np.uint32)
        return self._dance(nowhere, work, work)

    def find(self, work: int, wanted: int) -> list[list[int]]:
        """The digits of the solutions that turn up in so much work, `wanted` at most."""
        options = np.empty((wanted, self._cells), np.uint32)
        found = self._dance(options, wanted, work)
        # Options are numbered cell by cell, so sorting them puts the cells in order.
        return (np.sort(options[:found]) % self._size + 1).tolist()

    def _dance(self, options: np.ndarray, wanted: int, work: int) -> int:
        found = dance(self._links, self._path, self._state, options, wanted, work)
        if found or self._fruitless_calls is None:
            self._fruitless_calls = None
        elif not self.finished:
            self._fruitless_calls += 1
            if self._fruitless_calls.bit_count() == 1:
                self._start_again()
        return found

    def _start_again(self) -> None:
        """Escape from bad early choices, remembering only which items failed.

        No solution has turned up, so none comes twice; each try is as long as all before it, so
        one of them finishes.
        """
        fresh = DancingLinks(*(array.copy() for array in self._untouched))
        self._links = fresh._replace(failures=self._links.failures)
        self._state[[LEVEL, CHOSEN]] = 0


def _options(
    size: int, cells: Sequence[int], groups: Sequence[Group]
) -> tuple[np.ndarray, np.ndarray]:
    """Each node's option (cell * size + digit - 1) and item, with an option's nodes together."""
    first_items: list[list[int]] = [[] for _ in cells]
    for index, group in enumerate(groups):
        for cell in group:
            first_items[cell].append(1 + len(cells) + size * index)
    options: list[int] = []
    items: list[int] = []
    for cell, given in enumerate(cells):
        for digit in [given - 1] if given else range(size):
            options += [cell * size + digit] * (1 + len(first_items[cell]))
            items += [1 + cell, *(first + digit for first in first_items[cell])]
    return np.array(options), np.array(items)


def _link(options: np.ndarray, items: np.ndarray, item_count: int, primary: int) -> DancingLinks:
    """Put a header for each item before the nodes, and join them all in rings."""
    headers = np.arange(item_count)
    item = np.concatenate([headers, items])
    # Across, the root and the primary headers make one ring, and other headers one each.
    row = np.concatenate([np.where(headers <= primary, -1, -1 - headers), options])
    sizes = np.bincount(items, minlength=item_count)
    arrays = *_rings(row), *_rings(item), item, row, sizes, np.ones(item_count)
    return DancingLinks(*(array.astype(np.uint32) for array in arrays))


def _rings(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each node's predecessor and successor in the ring of the nodes that have its key."""
    order = np.argsort(keys, kind="stable")
    last = np.diff(keys[order], append=keys.max() + 1) != 0
    following = np.roll(order, -1)
    following[last] = order[np.roll(last, 1)]
    before, after = np.empty_like(order), np.empty_like(order)
    after[order], before[following] = following, order
    return before, after
