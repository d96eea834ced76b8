"""Judges a solver's answer by the tests' brute force, which shares no code with Kenzan's."""

from __future__ import annotations

import json
import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from kenzan.solvers import Result

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))


def oracle(family: str) -> ModuleType:
    """A module with `random_puzzle(rng)` and `all_solutions(puzzle)`."""
    return import_module(f"support.{family}")


class Truth:
    """All the solutions of one puzzle, with their costs."""

    def __init__(self, family: str, puzzle: Any) -> None:
        self._oracle, self._puzzle = oracle(family), puzzle
        self._costs = {_key(each): cost for each, cost in self._oracle.all_solutions(puzzle)}
        costs = [cost for cost in self._costs.values() if cost is not None]
        seeks_most = getattr(puzzle, "maximize", None) or "longest" in map(str, puzzle.rules)
        self._best = (max if seeks_most else min)(costs, default=None)

    def fault(self, result: Result) -> str | None:
        """What is wrong with the result. An unfinished one claims only what it shows."""
        count, task, shown = len(self._costs), result.task, list(map(_key, result.solutions))
        if result.status == "error":
            return result.reason
        for solution, key in zip(result.solutions, shown, strict=True):
            if key not in self._costs and not self._is_dearer_solution(solution, result):
                return f"{key} is no solution"
        if len(set(shown)) < len(shown):
            return "it shows a solution twice"
        if not result.complete:
            return (
                f"it counts {result.count}, past {count}" if (result.count or 0) > count else None
            )
        to_show = {"one": 1, "best": 1, "unique": 2, "count": 0, "all": count}[task]
        claims = {
            "the status": (result.status, "solved" if count else "unsolvable"),
            "the count": (
                result.count,
                {"unique": min(count, 2), "count": count, "all": count}.get(task),
            ),
            "the number shown": (len(shown), min(to_show, count)),
        }
        if task == "best" and shown:
            claims["the best cost"] = (result.cost, self._best)
        if shown and shown[0] in self._costs:
            claims["the solution's cost"] = (result.cost, self._costs[shown[0]])
        wrong = (
            f"{what} is {right}, not {got}" for what, (got, right) in claims.items() if got != right
        )
        return next(wrong, None)

    def _is_dearer_solution(self, solution: Any, result: Result) -> bool:
        """Where brute force lists only the cheapest solutions, some results may show another."""
        may_be_dearer = result.task == "one" or not result.complete
        is_solution = getattr(self._oracle, "is_solution", None)
        return bool(may_be_dearer and is_solution and is_solution(self._puzzle, solution))


def _key(solution: Any) -> str:
    return json.dumps(solution, sort_keys=True)
