"""`exhaustive`: a second opinion on small puzzles from a solver that never sees the model.

A kind takes part through its module `exhaustive` among the solvers, which has two functions.
`candidates(puzzle, run)` yields each possible answer once, and leaves out none that matters to the
task; where only the cheapest solutions count, it yields them in order of rising cost.
`impractical(puzzle, task)` says why there would be too many, if so.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ..models.kind import part
from ..models.problem import Cost, Problem, Solution, Task
from ..models.verification import verify
from .protocol import Solver
from .run import Run


class Exhaustive(Solver[Problem]):
    """Tries every possible answer against `verify`, with no model; for small puzzles."""

    rules = None
    relies_on = frozenset({"verify"})

    def refusal(self, puzzle: Problem, task: Task) -> str | None:
        if _enumerator(puzzle) is None:
            return f"the kind {puzzle.kind!r} has no way to list its possible answers"
        return None

    def impractical(self, puzzle: Problem, task: Task) -> str | None:
        return _enumerator(puzzle).impractical(puzzle, task)

    def solve(self, puzzle: Problem, run: Run) -> None:
        best: Cost | None = None
        for solution, cost in _solutions(puzzle, run):
            is_first = not run.count
            if run.task == "best":
                if is_first or puzzle.prefers(cost, best):
                    best = cost
                    run.found(solution)
                if cost is None or puzzle.counts_cheapest:
                    return
            else:
                best = cost if is_first else best
                if (puzzle.counts_cheapest and cost != best) or not run.found(solution):
                    return


def _enumerator(puzzle: Problem) -> Any:
    return part(puzzle.kind, "solvers", "exhaustive")


def _solutions(puzzle: Problem, run: Run) -> Iterator[tuple[Solution, Cost | None]]:
    run.stats["candidates"] = 0
    for candidate in _enumerator(puzzle).candidates(puzzle, run):
        run.tick()
        run.stats["candidates"] += 1
        if verification := verify(puzzle, candidate):
            yield candidate, verification.cost
