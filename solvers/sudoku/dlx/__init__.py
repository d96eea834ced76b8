"""`dlx`: sudoku as exact cover, solved by Knuth's dancing links.

`matrix` states the cover problem and `dance` searches it.
"""

from __future__ import annotations

from ....models.problem import Task
from ....models.sudoku import Sudoku
from ....models.sudoku.grids import as_rows
from ....models.sudoku.rules.groups import Group, first_other_rule, rule_groups
from ...protocol import Solver
from ...run import Run
from ..practical import too_large, too_many_solutions

# A few milliseconds of work, in links and items visited.
_WORK_A_STEP = 500_000
_SOLUTIONS_A_STEP = 256


class Dlx(Solver[Sudoku]):
    """Compiled exact cover by dancing links, for every size and for jigsaws."""

    kind = "sudoku"
    rules = None  # It takes any rule whose declaration only adds groups.
    relies_on = frozenset({"model"})

    def refusal(self, puzzle: Sudoku, task: Task) -> str | None:
        if refusal := super().refusal(puzzle, task):
            return refusal
        if puzzle.extensions:
            return f"it does not know the key {puzzle.extensions[0]!r}"
        if rule := first_other_rule(puzzle):
            return f"the rule {rule.name!r} says more than that some cells differ"
        return None

    def impractical(self, puzzle: Sudoku, task: Task) -> str | None:
        return too_large(puzzle, most_blanks=300) or too_many_solutions(puzzle, task)

    def prepare(self, puzzle: Sudoku, task: Task) -> None:
        from .matrix import ExactCover

        ExactCover(1, [0], [(0,)]).count(work=0)

    def solve(self, puzzle: Sudoku, run: Run) -> None:
        from .matrix import ExactCover

        groups = _largest_first(puzzle)
        if len(groups[0]) > puzzle.size:
            return
        run.reserve(ExactCover.bytes_needed(puzzle.size, groups))
        search = ExactCover(puzzle.size, puzzle.cells, groups)
        enough = 1 if run.task == "best" else run.wanted
        while not search.finished and run.count < enough:
            run.tick()
            if run.task == "count":
                run.counted(search.count(_WORK_A_STEP))
            else:
                wanted = int(min(enough - run.count, _SOLUTIONS_A_STEP))
                grids = search.find(_WORK_A_STEP, wanted)
                run.take({"grid": list(map(list, as_rows(digits)))} for digits in grids)
            run.stats["nodes"] = search.nodes


def _largest_first(puzzle: Sudoku) -> list[Group]:
    groups = dict.fromkeys(tuple(sorted(each)) for each in (*puzzle.houses, *rule_groups(puzzle)))
    return sorted(groups, key=len, reverse=True)
