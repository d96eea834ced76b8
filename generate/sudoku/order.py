"""What sudoku are wanted, and the test that a candidate must pass."""

from __future__ import annotations

import math
import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ...models.errors import InputError, unknown
from ...models.problem import Unfinished
from ...models.puzzle import Puzzle
from ...models.sudoku import Sudoku
from ...models.sudoku.grids import as_line, as_rows
from ...solvers import Run
from ...solvers.registry import get_solver
from ...solvers.sudoku.logic.rating import Rating, rate_unique
from ...solvers.sudoku.logic.techniques import TECHNIQUES, UNIQUENESS, USUAL
from ...solvers.sudoku.logic.walk import classic_refusal, finishes
from ..order import Order, seconds_until
from .likeness import likenesses
from .symmetry import SYMMETRIES, Symmetry

# Nested chains take minutes a puzzle, so they must be asked for.
_USUAL_CEILING = 9.4
_LOWEST_RATING = TECHNIQUES["last_value"].lowest


@dataclass(frozen=True)
class SudokuOrder(Order):
    """Puzzles with one solution and the template's size, digits, regions and rules.

    A puzzle *needs* techniques when it can be finished with nothing harder than the hardest of
    them, and not once any one of them is left out. Up to `unpaired` givens may break the symmetry.
    """

    template: Sudoku
    needs: tuple[str, ...] = ()
    rating: tuple[float, float] | None = None
    symmetry: Symmetry = "none"
    unpaired: int = 0

    def __post_init__(self) -> None:
        if self.symmetry not in SYMMETRIES:
            raise InputError(unknown("symmetry", self.symmetry, SYMMETRIES))
        if self.unpaired < 0 or (self.unpaired and self.symmetry == "none"):
            raise InputError("unpaired givens need a symmetry to break, and a number from 0 up")
        if self.rating and not self.rating[0] <= self.rating[1]:
            raise InputError("a range of ratings goes from low to high")
        for name in self.needs:
            if name not in USUAL:
                raise InputError(unknown("technique", name, USUAL))
            if name in UNIQUENESS and self.template.rules:
                raise InputError(f"{name} is not used under variant rules")
        if (self.needs or self.rating) and (reason := classic_refusal(self.template)):
            raise InputError(f"these puzzles cannot be graded: {reason}")

    def prepare(self) -> None:
        from ...solvers.sudoku.logic.chains import search as chains
        from ...solvers.sudoku.logic.exclusion import search as exclusion
        from ...solvers.sudoku.logic.wings import search as wings
        from . import classic

        lowest, highest = self._span()
        if lowest > highest:
            raise Unfinished(f"a puzzle that needs {self._hardest()} is never rated in that range")
        if highest < _LOWEST_RATING:
            raise Unfinished(f"no puzzle is rated below {_LOWEST_RATING}")
        if self._is_screened():
            classic.compile_kernels()
        else:
            get_solver("search").prepare(self.template, "one")
        if highest >= TECHNIQUES["wxyz_wing"].lowest and not classic_refusal(self.template):
            wings.compile_kernel()
            exclusion.compile_kernel()
            chains.compile_kernels()

    def attempt(self, rng: random.Random, deadline: float) -> Puzzle | None:
        run = Run(self.template, "unique", seconds_until(deadline))
        for cells, solution in self._candidates(rng.getrandbits(128), run):
            puzzle = self.template.replace(grid=as_rows(cells), name=None, task=None, meta={})
            rating = None if classic_refusal(puzzle) else rate_unique(puzzle, run, self._span()[1])
            run.tick()  # A grading that ran out of time must not count as a rejection.
            if rating is None:
                whole = as_line(solution, puzzle.blank)  # A grid is only part of some solutions.
                return puzzle if puzzle.answer else puzzle.replace(meta={"solution": whole})
            if self._accepts(puzzle, rating, run):
                graded = {key: getattr(rating, key) for key in ("rating", "hardest", "techniques")}
                return puzzle.replace(meta=graded | {"solution": as_line(solution)})
        return None

    def likenesses(self, puzzle: Puzzle) -> set[str]:
        return likenesses(puzzle) if isinstance(puzzle, Sudoku) else set()

    def _candidates(self, seed: int, run: Run) -> Iterable[tuple[Sequence[int | None], list[int]]]:
        """Puzzles with one solution, each with that solution."""
        from numpy.random import default_rng

        shape = default_rng(seed), self.symmetry, self.unpaired
        if self._is_screened():
            from .classic import Classic

            return Classic(*shape, run).candidates(*self._span(), self._hardest())
        from .variant import VariantSetter

        highest = self._span()[1] if self.needs or self.rating else None
        return VariantSetter(*shape, self.template, run).candidates(highest)

    def _is_screened(self) -> bool:
        """Screening digs as far as it can, which never leaves a puzzle of last values alone."""
        return self.template.is_classic and self._span()[1] >= TECHNIQUES["hidden_single"].lowest

    def _accepts(self, puzzle: Sudoku, rating: Rating, run: Run) -> bool:
        if rating.rating is None or (self.rating and rating.rating < self.rating[0]):
            return False
        if (hardest := self._hardest()) is None:
            return True
        if rating.hardest != hardest or not set(self.needs) <= set(rating.techniques):
            return False
        allowed = set(USUAL[: USUAL.index(hardest) + 1]) - (UNIQUENESS if puzzle.rules else set())
        return finishes(puzzle, allowed, run) and not any(
            finishes(puzzle, allowed - {name}, run) for name in self.needs
        )

    def _hardest(self) -> str | None:
        return max(self.needs, key=USUAL.index, default=None)

    def _span(self) -> tuple[float, float]:
        """The ratings that an acceptable puzzle could have."""
        if (hardest := self._hardest()) is None:
            return self.rating or (0, _USUAL_CEILING)
        lowest, highest = self.rating or (0, math.inf)
        technique = TECHNIQUES[hardest]
        return max(lowest, technique.lowest), min(highest, technique.highest or math.inf)
