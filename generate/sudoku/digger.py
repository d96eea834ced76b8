"""Takes givens away from many grids in step, for as long as each keeps one solution."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from .symmetry import Symmetry, partners

Grids = NDArray[np.uint8]  # a row for each grid, 0 for a blank
Flags = NDArray[np.bool_]


class Digger:
    def __init__(
        self,
        rng: np.random.Generator,
        are_unique: Callable[[Grids], Flags],
        size: int,
        symmetry: Symmetry,
        unpaired: int,
    ) -> None:
        self.rng, self.are_unique, self.unpaired = rng, are_unique, unpaired
        self.partner = np.array(partners(symmetry, size))
        self.leads_its_pair = np.arange(size * size) <= self.partner
        self.has_partner = np.arange(size * size) != self.partner

    def dig(self, grids: Grids) -> Grids:
        """From symmetric, unique grids: remove pairs of givens, then a few halves of pairs."""
        grids = grids.copy()
        for rows, cells in self.in_random_order((grids > 0) & self.leads_its_pair):
            self._remove(grids, rows, cells, self.partner[cells])
        allowance = np.full(len(grids), self.unpaired)
        if self.unpaired:
            for rows, cells in self.in_random_order((grids > 0) & self.has_partner):
                may_go = (allowance[rows] > 0) & (grids[rows, self.partner[cells]] > 0)
                allowance[self._remove(grids, rows[may_go], cells[may_go], cells[may_go])] -= 1
        return grids

    def in_random_order(self, eligible: Flags) -> list[tuple[NDArray[np.intp], NDArray[np.intp]]]:
        """Turn by turn, the grids that have another eligible cell, and that cell of each."""
        order = np.where(eligible, self.rng.random(eligible.shape), 2).argsort(
            axis=1, kind="stable"
        )
        counts = eligible.sum(axis=1)
        turns = (np.flatnonzero(counts > turn) for turn in range(counts.max(initial=0)))
        return [(rows, order[rows, turn]) for turn, rows in enumerate(turns)]

    def _remove(
        self, grids: Grids, rows: NDArray[np.intp], *cells: NDArray[np.intp]
    ) -> NDArray[np.intp]:
        """Blank the cells where that keeps the solution unique, and give those rows."""
        trials = grids[rows]
        for each in cells:
            trials[np.arange(len(rows)), each] = 0
        still_unique = self.are_unique(trials)
        grids[rows[still_unique]] = trials[still_unique]
        return rows[still_unique]
