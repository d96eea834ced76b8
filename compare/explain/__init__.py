"""Says why a puzzle has the solution that it has, several, or none.

A kind's `explanation` module may give an `explain` of its own, or just its `conflicts`, and the
`TASK` to solve first.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ...models.kind import part
from ...models.puzzle import Puzzle
from ...solvers import solve
from ...solvers.run import Run
from . import conflicts
from .explanation import Explanation

__all__ = ["Explanation", "explain"]


def explain(puzzle: Puzzle, *, timeout: float | None = None) -> Explanation:
    """The steps to the solution, two solutions and where they differ, or a minimal conflict."""
    own = part(puzzle.kind, "compare", "explanation")
    seeks_best = puzzle.counts_cheapest or puzzle.default_task == "best"
    run = Run(puzzle, getattr(own, "TASK", "best" if seeks_best else "unique"), timeout)
    result = solve(puzzle, task=run.task, timeout=timeout)
    if run.task == "best" and result.solutions and result.cost is None:  # no solution is better
        result = solve(puzzle, task="unique", timeout=max(run.seconds_left, 0))
    explanation = Explanation(result, reason=result.reason)
    if result.complete or result.solutions:
        with explanation.as_far_as_possible():
            fill_in(puzzle, explanation, run)
    return explanation


def fill_in(puzzle: Puzzle, told: Explanation, run: Run) -> None:
    """Add the explanation of the result that `told` holds."""
    own = part(puzzle.kind, "compare", "explanation")
    getattr(own, "explain", _explain_any_kind)(puzzle, told, run)


def _explain_any_kind(puzzle: Puzzle, told: Explanation, run: Run) -> None:
    solutions = [dict(_flattened(each.get("values", each))) for each in told.result.solutions]
    if not solutions:
        own = part(puzzle.kind, "compare", "explanation")
        told.narrow(getattr(own, "conflicts", conflicts.among_labels_or_rules)(puzzle, run))
        return
    told.steps = []
    if len(solutions) > 1:
        first, second = solutions
        told.differences = [name for name in first | second if first.get(name) != second.get(name)]


def _flattened(values: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, value in values.items():
        if isinstance(value, list | tuple):
            yield from _flattened({f"{name}[{i}]": item for i, item in enumerate(value)})
        else:
            yield name, value
