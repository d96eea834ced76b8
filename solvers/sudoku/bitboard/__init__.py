"""`bitboard`: the fastest solver for classic sudoku.

Read `board` for the layout, then `deduce`, `choose` and `search`. `batch` is the way in from Python.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from ....models.problem import Task
from ...protocol import Solver
from ...run import Run

if TYPE_CHECKING:
    from ....models.sudoku import Sudoku

_SOLUTIONS_A_STEP = 1000


class Bitboard(Solver["Sudoku"]):
    """Compiled search on the bits of a classic 9x9 grid, all digits at once."""

    kind = "sudoku"

    def refusal(self, puzzle: Sudoku, task: Task) -> str | None:
        if refusal := super().refusal(puzzle, task):
            return refusal
        return None if puzzle.is_classic else "it takes 9x9 grids with 3x3 boxes only"

    def prepare(self, puzzle: Sudoku, task: Task) -> None:
        from .batch import Batch

        Batch([]).step()

    def solve(self, puzzle: Sudoku, run: Run) -> None:
        from .batch import NO_LIMIT, Batch

        limit = {"one": 1, "best": 1, "unique": 2}.get(run.task, NO_LIMIT)
        keep = 0 if run.task == "count" else min(limit, _SOLUTIONS_A_STEP)
        batch = Batch(puzzle.cells, limit, keep)
        while not batch.finished:
            run.tick()
            if run.task == "all":
                batch.counts[0] = 0  # The last step's solutions are taken, so reuse their places.
                batch.step(keep)
                new = slice(batch.counts[0])
            else:
                new = slice(run.count, None)
                batch.step()
            run.stats["guesses"] = int(batch.guesses[0])
            if run.task == "count":
                run.counted(int(batch.counts[0]) - run.count)
            grids = batch.solutions[0, : batch.counts[0]][new].reshape(-1, 9, 9)
            run.take({"grid": grid} for grid in grids.tolist())
