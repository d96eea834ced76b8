"""`dlx`: sudoku as exact cover, solved by Knuth's dancing links.

`matrix` states the cover problem and `dance` searches it.
"""

from __future__ import annotations

from ....models.problem import Task
from ....models.sudoku import Sudoku
from ...run import Run
from ..groups import GroupSolver, as_solution, groups_of, is_overfull
from ..practical import too_large, too_many_solutions

# A few milliseconds of work, in links and items visited.
_WORK_A_STEP = 500_000
_SOLUTIONS_A_STEP = 256


class Dlx(GroupSolver):
    """Compiled exact cover by dancing links, for every size and for jigsaws."""

    def impractical(self, puzzle: Sudoku, task: Task) -> str | None:
        return too_large(puzzle, most_blanks=300) or too_many_solutions(puzzle, task)

    def prepare(self, puzzle: Sudoku, task: Task) -> None:
        from .matrix import Search

        Search(1, [0], [(0,)]).count(work=0)

    def solve(self, puzzle: Sudoku, run: Run) -> None:
        from .matrix import Search

        groups = groups_of(puzzle)
        if any(is_overfull(group, puzzle.size) for group in groups):
            return
        run.reserve(Search.bytes_needed(puzzle.size, groups))
        search = Search(puzzle.size, puzzle.cells, groups)
        enough = 1 if run.task == "best" else run.wanted
        while not search.finished and run.count < enough:
            run.tick()
            if run.task == "count":
                run.counted(search.count(_WORK_A_STEP))
            else:
                wanted = int(min(enough - run.count, _SOLUTIONS_A_STEP))
                grids = search.find(_WORK_A_STEP, wanted)
                run.take(as_solution(digits, puzzle.size) for digits in grids)
            run.stats["nodes"] = search.nodes
