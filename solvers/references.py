"""Gets the right answer to a small puzzle from the first of several solvers that can give it."""

from __future__ import annotations

from collections.abc import Sequence

from ..models.problem import Task
from ..models.puzzle import Puzzle
from .result import Result
from .solving import solve


def reference_result(
    puzzle: Puzzle, task: Task, names: Sequence[str], seconds: float = 5
) -> Result:
    """The first complete result, or else the most telling one. Each solver gets the `seconds`."""
    results = []
    for name in names:
        results.append(solve(puzzle, name, task, timeout=seconds))
        if results[-1].complete:
            return results[-1]
    return max(results, key=lambda result: (result.count or 0, len(result.solutions)))
