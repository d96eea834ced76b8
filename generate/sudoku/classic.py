"""Candidates for classic sudoku: dug by the thousand, and bred where digging is not enough."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from ...solvers import Run
from ...solvers.sudoku.bitboard.batch import Batch, solve_grids
from .digger import Digger, Flags, Grids
from .screening import kernels
from .screening.rehearsal import falls_to_chains_below
from .screening.singles import HOUSES, NO_LIMIT
from .symmetry import Symmetry

_POOL = 4
_CHILDREN = 80
# Guesses make a poor score, but a puzzle that takes fewer is not worth scoring.
_FEWEST_GUESSES = 3
_DUG_AT_ONCE = 400
_MOST_GRADED = 24

# The highest rating that a puzzle can have, by the hardest of the basics that it needs.
_CEILINGS = np.array([2.3, 2.8, 3.0, 3.2, 3.4, 3.6, 3.8, 4.0, np.inf])
_BEYOND_BASICS_FROM = 4.0
_RANK_FROM, _BREED_FROM = 7.5, 8.9


class Breeding(NamedTuple):
    """For ratings up to `rating`: how deep a trial goes, and what must survive to be graded."""

    rating: float
    rounds: int
    survivors: int
    generations: int


_BREEDING = (
    Breeding(9.0, 2, 1, 30),
    Breeding(9.2, 3, 1, 120),
    Breeding(9.3, 5, 150, 300),
    Breeding(np.inf, NO_LIMIT, 1, 600),
)


class Classic:
    def __init__(
        self, rng: np.random.Generator, symmetry: Symmetry, unpaired: int, run: Run
    ) -> None:
        self.rng, self.run = rng, run
        self.digger = Digger(rng, self._are_unique, 9, symmetry, unpaired)

    def candidates(
        self, lowest: float, highest: float, needs: str | None
    ) -> Iterator[tuple[list[int], list[int]]]:
        """Puzzles, with their solutions, that may well be in the range and need the technique."""
        for puzzle in self._promising(lowest, highest, needs):
            yield puzzle.tolist(), self._solve(puzzle, 1).solutions[0, 0].tolist()

    def _promising(self, lowest: float, highest: float, needs: str | None) -> Iterable[Grids]:
        if needs is None and lowest <= 1 and highest >= _BREED_FROM:
            return self.dug(1)
        if lowest >= _BREED_FROM:
            champions = self._bred(next(each for each in _BREEDING if lowest <= each.rating))
            return (p for p in champions if not falls_to_chains_below(lowest, p.tolist(), self.run))
        puzzles = self.dug(_DUG_AT_ONCE)
        levels = hardest_basics(puzzles)
        if needs is not None and needs in kernels.BASICS:
            promising = levels == kernels.BASICS.index(needs)
        else:
            floors = np.where(levels == kernels.BEYOND_BASICS, _BEYOND_BASICS_FROM, 0)
            promising = (_CEILINGS[levels] >= lowest) & (floors <= highest)
        puzzles = puzzles[promising]
        if lowest >= _RANK_FROM:
            puzzles = puzzles[np.argsort(-resistances(puzzles, 2), kind="stable")[:_MOST_GRADED]]
        return puzzles

    def dug(self, count: int) -> Grids:
        """Unrelated puzzles, each dug from a random grid."""
        return self.digger.dig(self._full_grids(count))

    def _bred(self, breeding: Breeding) -> Iterator[Grids]:
        """Keep mutating the puzzles that best resist trial and error; yield each new champion."""
        to_beat = kernels.SCORE_OF_A_SURVIVOR * breeding.survivors
        pool = np.empty((0, 81), np.uint8)
        scores = np.empty(0, np.int64)
        children = self.dug(_CHILDREN)
        seen: set[bytes] = set()
        for _ in range(breeding.generations):
            children = children[self._solve(children, 2).guesses >= _FEWEST_GUESSES]
            fresh = {key: child for child in children if (key := child.tobytes()) not in seen}
            seen.update(fresh)
            children = np.array(list(fresh.values()), np.uint8).reshape(-1, 81)
            pool = np.concatenate((pool, children))
            scores = np.concatenate((scores, resistances(children, breeding.rounds)))
            fittest = np.argsort(-scores, kind="stable")[:_POOL]
            pool, scores = pool[fittest], scores[fittest]
            if not len(pool):
                return
            if scores[0] > to_beat:
                to_beat = scores[0]
                yield pool[0]
            children = self._mutated(pool[self.rng.integers(len(pool), size=_CHILDREN)])

    def _mutated(self, parents: Grids) -> Grids:
        """Drop a given and its partner, steer to another solution, and add givens to fix it."""
        partner = self.digger.partner
        solutions = self._solve(parents, 1).solutions[:, 0]
        grids = np.where((parents > 0) | (parents[:, partner] > 0), solutions, 0).astype(np.uint8)
        givens = (grids > 0) & self.digger.leads_its_pair
        rows, cells = self.digger.in_random_order(givens)[0]
        grids[rows, cells] = grids[rows, partner[cells]] = 0
        while len(rows):
            batch = self._solve(grids[rows], 2)
            rows, found = rows[batch.counts > 1], batch.solutions[batch.counts > 1]
            each = np.arange(len(rows))
            differ = found[:, 0] != found[:, 1]
            cells = (differ * self.rng.random(differ.shape)).argmax(axis=1)
            chosen = found[each, self.rng.integers(2, size=len(rows))]
            for where in (cells, partner[cells]):
                grids[rows, where] = chosen[each, where]
        return self.digger.dig(grids)

    def _full_grids(self, count: int) -> Grids:
        """The three boxes on a diagonal are independent, and can always be completed."""
        seeds = np.zeros((count, 81), np.uint8)
        for box in HOUSES[18::4]:
            seeds[:, box] = self._shuffled((count, 9)) + 1
        grids = self._solve(seeds, 1).solutions.reshape(count, 9, 9)
        # The solver has its habits, so hide them with shuffles that keep a grid valid.
        for _ in range(2):
            lines = 3 * self._shuffled((count, 3))[:, :, None] + self._shuffled((count, 3, 3))
            grids = np.take_along_axis(grids, lines.reshape(count, 9, 1), 1).transpose(0, 2, 1)
        return grids.reshape(count, 81)

    def _shuffled(self, shape: tuple[int, ...]) -> np.ndarray:
        return self.rng.random(shape).argsort(kind="stable")

    def _solve(self, grids: Grids, limit: int) -> Batch:
        return solve_grids(grids, limit, limit, self.run.tick)

    def _are_unique(self, grids: Grids) -> Flags:
        return solve_grids(grids, 2, 0, self.run.tick).counts == 1


def hardest_basics(puzzles: Grids) -> np.ndarray:
    levels = np.empty(len(puzzles), np.int64)
    state, scratch = np.empty((2, 81), np.int32)
    kernels.hardest_basics(puzzles, state, scratch, levels)
    return levels


def resistances(puzzles: Grids, rounds: int) -> np.ndarray:
    scores = np.empty(len(puzzles), np.int64)
    state, scratch = np.empty((2, 81), np.int32)
    kernels.resistances(puzzles, state, scratch, rounds, scores)
    return scores


def compile_kernels() -> None:
    nothing = np.empty((0, 81), np.uint8)
    Batch([]).step()
    hardest_basics(nothing)
    resistances(nothing, 0)
