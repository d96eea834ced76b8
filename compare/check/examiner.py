"""Puts puzzles to the solver, and has its answers judged."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from ...generate.families import Supplier
from ...models.problem import Task
from ...models.puzzle import Puzzle
from ...solvers.outside.adapter import Adapter
from ...solvers.outside.claims import Claim
from ...solvers.references import reference_result
from ...solvers.result import Result
from .charges import Charge, as_result, judge
from .inputs import Classifier


@dataclass(frozen=True)
class Examination:
    """How one puzzle went. `is_settled` is false if no reference could say what is right."""

    claim: Claim
    charge: Charge | None = None
    is_settled: bool = True

    @property
    def hit_a_limit(self) -> bool:
        return self.claim.trouble == "limit" and not self.claim.solutions


class Examiner:
    """`history` holds the puzzles that the solver's present process has been given."""

    def __init__(self, adapter: Adapter, supplier: Supplier[Any], screen_seconds: float) -> None:
        self.adapter, self.supplier, self._screen_seconds = adapter, supplier, screen_seconds
        self.task: Task = adapter.task
        self.history: list[Puzzle] = []
        self.classifier = Classifier(supplier.is_legal, self._screen)
        self.assumptions = adapter.conventions.assumptions

    def admits(self, puzzle: Puzzle) -> bool:
        return self.supplier.admits(puzzle) and self.is_in_scope(puzzle)

    def is_in_scope(self, puzzle: Puzzle) -> bool:
        """Whether the solver can be told the puzzle, and may not assume it away."""
        return not self.adapter.refusal(puzzle) and self.classifier.fits(puzzle, self.assumptions)

    def examine(self, puzzle: Puzzle, seconds: float) -> Examination:
        claim = self._ask(puzzle, seconds)
        if claim.trouble == "limit" and not claim.solutions:
            return Examination(claim)
        task = claim.settled_by(self.task)
        charge = judge(puzzle, task, claim, [])
        if charge or (task == "one" and claim.solutions):
            return Examination(claim, charge)
        if claim.trouble:  # its solutions are valid, and it does not say that they are all or best
            return Examination(claim, is_settled=False)
        references = [reference := self._screen(puzzle, task)]
        charge = judge(puzzle, task, claim, references)
        if charge or reference.complete:
            return Examination(claim, charge)
        return Examination(claim, self._against_mirror(puzzle, claim, seconds), is_settled=False)

    def examine_afresh(
        self, puzzle: Puzzle, after: Sequence[Puzzle], seconds: float
    ) -> Examination:
        """Examine the puzzle in a new process that has first been given those in `after`."""
        self.restart()
        for earlier in after:
            self._ask(earlier, seconds)
        return self.examine(puzzle, seconds)

    def restart(self) -> None:
        self.adapter.caller.supervisor.stop()
        self.history = []

    def _ask(self, puzzle: Puzzle, seconds: float) -> Claim:
        is_running = self.adapter.caller.supervisor.is_running
        self.history = self.history if is_running else []
        self.history.append(puzzle)
        return self.adapter.ask(puzzle, seconds + (0 if is_running else 2 * self.adapter.warm_up))

    def _screen(self, puzzle: Puzzle, task: Task) -> Result:
        return reference_result(puzzle, task, self.supplier.screens, self._screen_seconds)

    def _against_mirror(self, puzzle: Puzzle, claim: Claim, seconds: float) -> Charge | None:
        """With no reference, hold the solver to what it says of the same problem in disguise."""
        image, back = self.supplier.mirror(puzzle)
        other = self._ask(image, seconds)
        if other.trouble or {claim.returns, other.returns} != {"solution"}:
            return None
        valid = [back(each) for each in other.solutions if not image.violation(each)]
        witness = as_result(replace(other, solutions=valid), self.task, is_complete=False)
        if self.task == "count" and other.count != claim.count:
            detail = f"it counts {claim.count:,}, and {other.count:,} for the same puzzle mirrored"
            return Charge(puzzle, claim, "wrong_count", detail)
        return judge(puzzle, self.task, claim, [witness])
