"""The kernel as plain Python sees it: many grids in, their counts and first solutions out."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from .search import STACK_ROWS, search
from .vector import LANES

NO_LIMIT = 2**63 - 1
# A few milliseconds of work.
BOARDS_A_STEP = 20_000


class Batch:
    """The search of some classic grids, in order, each until it has `limit` solutions.

    A grid is 81 digits, 0 for a blank. The first `done` grids are settled. For grid g, `counts[g]`
    and `guesses[g]` are its totals so far, and `solutions[g]` holds its first `keep` solutions,
    with zeros where it has fewer.
    """

    def __init__(self, grids: ArrayLike, limit: int = 2, keep: int = 1) -> None:
        digits = np.asarray(grids)
        if digits.size and not (digits.min() >= 0 and digits.max() <= 9):
            raise ValueError("a classic grid holds digits from 0 to 9")
        if limit < 1:
            raise ValueError("the limit is at least one solution")
        self.grids = np.require(digits, np.uint8, ["C", "W"]).reshape(-1, 81)
        self.counts = np.zeros(len(self.grids), np.int64)
        self.guesses = np.zeros(len(self.grids), np.int64)
        self.solutions = np.zeros((len(self.grids), keep, 81), np.uint8)
        self.done = 0
        self._limit = limit
        self._stack = np.empty((STACK_ROWS, LANES), np.uint32)
        self._waiting = 0

    @property
    def finished(self) -> bool:
        return self.done == len(self.grids)

    def step(self, boards: int = BOARDS_A_STEP) -> None:
        """Search at most so many more boards, each of which gives at most one solution."""
        results = self.counts, self.guesses, self.solutions
        self.done, self._waiting = search(
            self.grids, self._limit, *results, self._stack, self.done, self._waiting, boards
        )

    def drain(self) -> tuple[int, np.ndarray]:
        """In a batch of one grid, hand over its count and solutions, to make room for more."""
        count, self.counts[0] = int(self.counts[0]), 0
        self._limit -= count
        return count, self.solutions[0, :count]

    def skip(self) -> None:
        """Give up on the grid in hand, whose count is then only a lower bound."""
        self.done, self._waiting = self.done + 1, 0


def solve_grids(
    grids: ArrayLike, limit: int = 2, keep: int = 1, tick: Callable[[], None] = lambda: None
) -> Batch:
    """A finished `Batch`. `tick` is called every few milliseconds, and may raise to stop it."""
    batch = Batch(grids, limit, keep)
    while not batch.finished:
        tick()
        batch.step()
    return batch
