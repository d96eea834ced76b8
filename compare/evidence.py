"""Finds the claims that verified solutions refute. No solver is trusted, not even CP-SAT."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from ..models.problem import Cost, Problem, Solution, Task, solution_key
from ..solvers.expecting import expected_solution
from ..solvers.result import Result
from ..solvers.verifier import Verifier


@dataclass(frozen=True)
class Evidence:
    """One reason for a disagreement. `solver` is None when it does not show who is wrong."""

    solver: str | None
    fault: str
    detail: str
    witness: Solution | None = None

    def to_data(self) -> dict[str, Any]:
        return dict(vars(self))


class Witnesses:
    """The valid solutions that anybody has shown, the puzzle's own `expect` included."""

    def __init__(
        self,
        puzzle: Problem,
        task: Task,
        results: Iterable[Result],
        verifier: Verifier | None = None,
    ) -> None:
        self._puzzle, self._task = puzzle, task
        if task == "best":
            # Variables outside the answer can give one answer several costs: verify its best first.
            results = sorted(results, key=lambda r: r.cost or 0, reverse=puzzle.maximizes)
        self._verdicts = verifier or Verifier(puzzle)
        shown = {self._verdicts.add(s): s for result in results for s in result.solutions}
        if (expected := expected_solution(puzzle)) is not None:
            shown.setdefault(self._verdicts.add(expected), expected)
        valid = {key: solution for key, solution in shown.items() if self._verdicts[key]}
        costs = [cost for key in valid if (cost := self._verdicts[key].cost) is not None]
        self._best: Cost | None = (max if puzzle.maximizes else min)(costs, default=None)
        self._cost_matters = task == "best" or (puzzle.counts_cheapest and task != "one")
        # The ones that the task asks for, as far as anybody knows.
        self.wanted = {
            key: solution
            for key, solution in valid.items()
            if not self._cost_matters or self._verdicts[key].cost == self._best
        }

    def against(self, result: Result) -> Evidence | None:
        """The plainest proof that the result is wrong, if there is one."""
        faults = (Evidence(result.solver, *fault) for fault in self._faults(result))
        return next(faults, None)

    def _faults(self, result: Result) -> Iterator[tuple[str, str, Solution | None]]:
        if result.status == "error":
            yield "crash", result.reason or "it failed", None
        given: dict[str, Solution] = {}
        for solution in result.solutions:
            key = solution_key(solution)
            if not self._verdicts[key]:
                yield "invalid", f"its answer is wrong: {self._verdicts[key].reason}", solution
            if key in given:
                yield "duplicate", "it gives this solution more than once", solution
            given[key] = solution
        if result.status == "solved" and not _is_bare_count(result):
            claimed = 1 if result.count is None else result.count
            if not given or (result.complete and claimed > len(given)):
                yield "wrong_count", f"it claims {claimed:,} but shows {len(given):,}", None
        if self._puzzle.prefers(self._best, result.bound):
            detail = f"it says that nothing beats {result.bound}, but this costs {self._best}"
            yield "suboptimal", detail, next(iter(self.wanted.values()))
        if result.complete and self.wanted:
            yield from self._omissions(result, given)

    def _omissions(
        self, result: Result, given: dict[str, Solution]
    ) -> Iterator[tuple[str, str, Solution | None]]:
        example = next(iter(self.wanted.values()))
        if result.status == "unsolvable":
            yield "false_unsolvable", "it says that there is no solution, but this is one", example
        for key in given.keys() - self.wanted.keys():
            cost = self._verdicts[key].cost
            yield "suboptimal", f"its best costs {cost}, but this costs {self._best}", example
        if result.task == "best" and result.cost not in (None, self._best):
            yield (
                "suboptimal",
                f"its best costs {result.cost}, but this costs {self._best}",
                example,
            )
        if _is_bare_count(result):
            least = len(self.wanted) if result.task == "count" else min(len(self.wanted), 2)
            if (result.count or 0) < least:
                detail = f"it counts {result.count:,}, but {len(self.wanted):,} have been verified"
                yield "wrong_count", detail, None
            return
        missed = [solution for key, solution in self.wanted.items() if key not in given]
        if missed and (result.task == "all" or (result.task == "unique" and len(given) < 2)):
            others = f" and {len(missed) - 1:,} more" if len(missed) > 1 else ""
            yield "missing", f"it misses this solution{others}", missed[0]


def _is_bare_count(result: Result) -> bool:
    """A solver that only counts can answer `unique` too."""
    return result.task == "count" or (result.task == "unique" and not result.solutions)
