"""Finds a solution to show, and shows it with no more claimed than the solver proved."""

from __future__ import annotations

import re
from dataclasses import replace
from decimal import Decimal
from typing import Any

from ..models.problem import Problem
from ..models.puzzle import Puzzle
from ..solvers import Result, solve
from .pictures import picture
from .shapes import Picture
from .terminal.results import answer


def solve_to_show(puzzle: Puzzle, timeout: float | None, solver: str = "auto") -> Result:
    """The answer to the kind's usual task. Where that runs out of time, any solution will do."""
    task = (puzzle.replace(task=None) if puzzle.task else puzzle).default_task
    result = solve(puzzle, solver, task, timeout=timeout)
    if task == "best" and result.status in ("unknown", "unsupported"):
        fallback = solve(puzzle, solver, "one", timeout=timeout)
        if fallback.solutions:
            return replace(fallback, task=task, complete=False, reason=result.reason)
    return result


def answer_data(puzzle: Puzzle, timeout: float) -> dict[str, Any]:
    """For the page. If `proved`, the solution is a best one, or there is none."""
    result = solve_to_show(puzzle, timeout)
    solution = next(iter(result.solutions), None)
    cost = None if result.cost is None else f"{Decimal(result.cost).normalize():f}"
    return {"solution": solution, "cost": cost, "proved": result.complete}


def short_name(puzzle: Puzzle) -> str:
    """A puzzle that is named after its file and line loses the folders, which are private."""
    return re.sub(r"^.*[/\\](?=[^/\\]*:\d+$)", "", puzzle.name or puzzle.kind)


def result_picture(puzzle: Problem, result: Result, title: str = "") -> Picture:
    """The first solution, if there is one, above the result in words."""
    words = answer(result)
    note = words[0].upper() + words[1:] + "; the first is shown" * (len(result.solutions) > 1)
    return picture(puzzle, next(iter(result.solutions), None), title, note)
