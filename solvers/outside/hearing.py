"""Puts easy puzzles to a solver, and scores its replies under any reading of them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ...models.problem import Task
from ...models.puzzle import Puzzle
from ..result import Result
from .callers import Caller, Reply
from .claims import Claim, is_same_cost, read_claim
from .conventions import Conventions
from .dialects import Dialect, Probe

Heard = Sequence[tuple[Probe, Reply]]

# An answer that is wrong may still show that the puzzle was understood.
_NEARLY, _BARELY = 0.5, 0.25


class Hearing:
    """The solver is asked each thing once, however many conventions would send it."""

    def __init__(
        self, caller: Caller, dialect: Dialect[Any], task: Task, first_wait: float
    ) -> None:
        self._caller, self._dialect, self._first_wait = caller, dialect, first_wait
        self.task: Task = task
        self.warm_up = self.seconds_lost = 0.0
        self._replies: dict[str, Reply] = {}
        self._truths: dict[tuple[str, Task], Result] = {}

    def listen(self, probes: Sequence[Probe], conventions: Conventions, wait: float) -> Heard:
        """The replies, up to the first that meets a limit."""
        heard = []
        for probe in probes:
            values = self._dialect.offer(probe.puzzle, self.task, conventions)
            if (key := repr(values)) not in self._replies:
                limit = wait + 2 * self.warm_up if self._replies else self._first_wait
                reply = self._replies[key] = self._caller.call(values, limit, True, None)
                self.warm_up = self.warm_up or (0.0 if reply.limit else reply.seconds)
                self.seconds_lost += reply.seconds if reply.limit else 0
            heard.append((probe, self._replies[key]))
            if self._replies[key].limit:
                break
        return heard

    def claims(self, conventions: Conventions, heard: Heard) -> list[Claim]:
        return [read_claim(probe.puzzle, self.task, reply, conventions) for probe, reply in heard]

    def score(self, conventions: Conventions, heard: Heard) -> float:
        """A point for each right answer."""
        claims = zip(heard, self.claims(conventions, heard), strict=True)
        return sum(self._points(probe, claim) for (probe, _), claim in claims)

    def _points(self, probe: Probe, claim: Claim) -> float:
        puzzle = probe.puzzle
        if not probe.is_solvable:
            is_refusal = claim.trouble is None or claim.returns == "solution"
            return is_refusal and not claim.count and claim.trouble != "invalid"
        if claim.returns == "several" or not claim.count:
            return 0
        if claim.cost is not None:
            true = self._truth(puzzle, "best").cost
            if claim.returns == "bound":
                return 1 if (claim.cost == 0) == (true == 0) else _BARELY
            return true is not None and is_same_cost(claim.cost, true)
        if claim.returns == "solution" and not claim.solutions:
            known = self._truth(puzzle, self.task)
            count = min(claim.count, 2) if self.task == "unique" else claim.count
            return 1 if not known.complete or count == known.count else _NEARLY
        return self._points_for_solutions(probe, claim)

    def _points_for_solutions(self, probe: Probe, claim: Claim) -> float:
        """One that is right but for the added rules shows its shape too."""
        puzzle = probe.puzzle
        wrong = [each for each in claim.solutions if puzzle.violation(each)]
        if wrong and (bare := self._dialect.without_rules(puzzle)) is not puzzle:
            wrong = [each for each in wrong if bare.violation(each)]
        if len(wrong) == len(claim.solutions) > 0:
            return _BARELY * self._dialect.shows_understanding(puzzle, wrong[0])
        if probe.is_telling and self.task == "best" and claim.solutions and not wrong:
            [solution], best = claim.solutions, self._truth(puzzle, "best").cost
            is_best = not puzzle.violation(solution) and puzzle.cost(solution) == best
            return 1 if is_best else _NEARLY
        return _NEARLY if wrong else 1

    def _truth(self, puzzle: Puzzle, task: Task) -> Result:
        if (key := (puzzle.fingerprint(), task)) not in self._truths:
            self._truths[key] = self._dialect.truth(puzzle, task)
        return self._truths[key]
