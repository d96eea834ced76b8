"""Says why a puzzle has the solution that it has, several, or none."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ...models.puzzle import Puzzle
from ...solvers import solve
from ...solvers.run import Run
from . import kinds
from .explanation import Explanation

__all__ = ["Explanation", "explain"]

_EXPLAINERS: dict[str, Callable[[Any, Explanation, Run], None]] = {
    "maze": kinds.maze,
    "sliding": kinds.sliding,
    "sudoku": kinds.sudoku,
}


def explain(puzzle: Puzzle, *, timeout: float | None = None) -> Explanation:
    """The steps to the solution, two solutions and where they differ, or a minimal conflict."""
    has_objective = puzzle.kind == "model" and puzzle.default_task == "best"
    task = "best" if puzzle.counts_cheapest or has_objective else "unique"
    run = Run(puzzle, task, timeout)
    result = solve(puzzle, task=task, timeout=timeout)
    explanation = Explanation(result, reason=result.reason)
    if result.complete or result.solutions:
        with explanation.as_far_as_possible():
            _EXPLAINERS.get(puzzle.kind, kinds.model)(puzzle, explanation, run)
    return explanation
