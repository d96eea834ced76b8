"""`bitboard`: the fastest solver for classic sudoku.

Read `board` for the layout, then `deduce`, `choose` and `search`. Python comes in at `batch`.
"""

from __future__ import annotations

from ....models.problem import Task
from ....models.sudoku import Sudoku
from ...protocol import Solver
from ...run import Run
from ..practical import too_many_solutions

_ENOUGH = {"one": 1, "best": 1, "unique": 2}
_SOLUTIONS_A_STEP = 1000


class Bitboard(Solver[Sudoku]):
    """Compiled search on the bits of a classic 9x9 grid, all digits at once."""

    kind = "sudoku"
    relies_on = frozenset()

    def refusal(self, puzzle: Sudoku, task: Task) -> str | None:
        if refusal := super().refusal(puzzle, task):
            return refusal
        return None if puzzle.is_classic else "it takes 9x9 grids with 3x3 boxes only"

    def impractical(self, puzzle: Sudoku, task: Task) -> str | None:
        return too_many_solutions(puzzle, task)

    def prepare(self, puzzle: Sudoku, task: Task) -> None:
        from .batch import Batch

        Batch([]).step()

    def solve(self, puzzle: Sudoku, run: Run) -> None:
        from .batch import BOARDS_A_STEP, NO_LIMIT, Batch

        limit = _ENOUGH.get(run.task, NO_LIMIT)
        keep = 0 if run.task == "count" else min(limit, _SOLUTIONS_A_STEP)
        # A board gives at most one solution, so a step this short loses none.
        boards = keep if run.task == "all" else BOARDS_A_STEP
        batch = Batch(puzzle.cells, limit, keep)
        while not batch.finished:
            run.tick()
            batch.step(boards)
            run.stats["guesses"] = int(batch.guesses[0])
            count, grids = batch.drain()
            if run.task == "count":
                run.counted(count)
            run.take({"grid": grid} for grid in grids.reshape(-1, 9, 9).tolist())
