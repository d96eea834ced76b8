"""Candidates for any size, regions and rules: one puzzle dug from one random solution."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

from ...models.problem import Task, Unfinished
from ...models.sudoku import Sudoku
from ...models.sudoku.grids import as_rows
from ...solvers import Result, Run, solve
from ...solvers.sudoku.logic.techniques import TECHNIQUES, UNIQUENESS
from ...solvers.sudoku.logic.walk import classic_refusal, finishes
from .digger import Digger, Flags, Grids
from .symmetry import Symmetry

# Above this, a puzzle with no given to spare is beyond any player, and slow to prove unique. So
# digging stops where the techniques do.
_LARGEST_DUG_TO_THE_END = 9
_MOST_GRIDS = 200
_SINGLES_RATING = TECHNIQUES["naked_single"].lowest


class VariantSetter:
    """Sets puzzles with a template's rules, asking a general solver whether each is unique.

    Its arrays number the template's digits from 1, so that 0 is a blank whatever the digits are.
    """

    def __init__(
        self,
        rng: np.random.Generator,
        symmetry: Symmetry,
        unpaired: int,
        template: Sudoku,
        run: Run,
    ) -> None:
        self.rng, self.template, self.run = rng, template, run
        self.digger = Digger(rng, self._are_unique, template.size, symmetry, unpaired)
        self.ceiling: float | None = None
        self.digits = (None, *template.digit_range)

    def candidates(self, highest: float | None) -> Iterator[tuple[list[int | None], list[int]]]:
        """A puzzle and its solution. `highest` is the highest rating wanted, if any is."""
        if self.template.size > _LARGEST_DUG_TO_THE_END and not classic_refusal(self.template):
            self.ceiling = _SINGLES_RATING if highest is None else highest
        elif highest is not None and highest < TECHNIQUES["unique_rectangle"].lowest:
            self.ceiling = highest
        for _ in range(_MOST_GRIDS):
            solution = self._solution()
            full = np.array([list(map(self.digits.index, solution))], np.uint8)
            if not self.template.answer or self._is_unique(full[0]):
                yield self._givens(self.digger.dig(full)[0]), solution
                return
        raise Unfinished(
            f"each of {_MOST_GRIDS} full grids left the variables more than one answer"
        )

    def _solution(self) -> list[int]:
        """Complete a few random givens, and fewer each time that the rules forbid them."""
        size = self.template.size
        for count in (size, size // 2, size // 4, 1, 1, 0):
            cells = np.zeros(size * size, np.uint8)
            digits = self.rng.permutation(len(self.template.digit_range))[:count] + 1
            cells[self.rng.permutation(len(cells))[:count]] = digits
            # Not `auto`, whose choice of solution could depend on the clock.
            found = self._solve(cells, "search", "one", seed=int(self.rng.integers(2**31)))
            if found.solutions:
                return [digit for row in found.solutions[0]["grid"] for digit in row]
        raise Unfinished("no grid keeps these rules")

    def _are_unique(self, grids: Grids) -> Flags:
        return np.array([self._is_unique(cells) for cells in grids], np.bool_)

    def _is_unique(self, cells: Grids) -> bool:
        if self.ceiling is None:
            return self._solve(cells, "auto", "unique").count == 1
        # Sound techniques prove uniqueness too, and keep the puzzle from getting too hard.
        sound = (t.name for t in TECHNIQUES.values() if t.lowest <= self.ceiling)
        return finishes(self._puzzle(cells), set(sound) - UNIQUENESS, self.run, self.ceiling)

    def _solve(self, cells: Grids, solver: str, task: Task, **options: Any) -> Result:
        self.run.tick()
        timeout = max(self.run.seconds_left, 0)
        result = solve(self._puzzle(cells), solver, task, timeout=timeout, **options)
        if not result.complete:
            raise Unfinished(result.reason)
        return result

    def _puzzle(self, cells: Grids) -> Sudoku:
        return self.template.replace(grid=as_rows(self._givens(cells)))

    def _givens(self, cells: Grids) -> list[int | None]:
        return [self.digits[number] for number in cells.tolist()]
