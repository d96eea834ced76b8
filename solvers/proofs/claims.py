"""Breaks an answer down into claims, each that some model has no solution.

`verify` vouches for the solutions that an answer has. These claims are about those that it lacks.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import islice

from ...models.core.checkpoints import watched
from ...models.core.model import FrozenModel
from ...models.kind import part
from ...models.problem import Cost, Problem, Solution, Stage, Unfinished, solution_key
from ...models.verification import verify
from ..general.driver import Assignment, better_than, is_final, without_objective
from ..general.sat import Sat
from ..result import Result
from ..run import Run
from ..solving import solve

MOST_SOLUTIONS = 100_000


class Contradicted(Exception):
    """The answer and the formulas cannot both be right."""


@dataclass(frozen=True)
class Claim:
    """The model has no solution whose answer differs from those of the `excluded` ones."""

    text: str
    model: FrozenModel
    excluded: list[Assignment] = field(default_factory=list)


class Claims:
    """The claims of a complete answer, one for each model of the puzzle's series that matters.

    Going through them fills in the `solutions` that they leave out, and notes what is `trusted`.
    """

    def __init__(self, puzzle: Problem, result: Result, run: Run) -> None:
        self._puzzle, self._result, self._run = puzzle, result, run
        self.solutions: list[Solution] = []
        self.trusted: list[str] = []
        # Whether the answer says that there are no more solutions than it counts.
        self._is_exact = result.task in ("count", "all") or result.count == 1
        is_cheapest = puzzle.counts_cheapest and result.task != "one"
        self._is_optimal = is_cheapest or (result.task == "best" and result.cost is not None)

    @property
    def are_needed(self) -> bool:
        return self._result.status == "unsolvable" or self._is_exact or self._is_optimal

    def __iter__(self) -> Iterator[Claim]:
        if self._result.status == "unsolvable":
            yield from self._no_solution()
            return
        if (self._result.count or 0) > MOST_SOLUTIONS:
            raise Unfinished(f"a proof lists each solution, and stops at {MOST_SOLUTIONS:,}")
        yield from self._none_better(self._cost()) if self._is_optimal else self._no_others()
        if self._is_exact:
            self._match_solutions()

    def _no_solution(self) -> Iterator[Claim]:
        own = part(self._puzzle.kind, "models", "relaxation")
        if own and (model := own.relaxation(self._puzzle)):
            yield Claim("There is no solution, even with some rules left out", model)
            return
        for number, stage in self._stages():
            yield Claim(
                f"{_subject(number, stage)} has no solution", without_objective(stage).model
            )

    def _no_others(self) -> Iterator[Claim]:
        for number, stage in self._stages():
            stage = without_objective(stage)
            listed = self._listed(stage)
            text = f"{_subject(number, stage)} has no solution{_but(listed)}"
            yield Claim(text, stage.model, listed)

    def _none_better(self, cost: Cost) -> Iterator[Claim]:
        for number, stage in self._stages():
            objective = stage.model.objective
            assert objective is not None
            limit, shown = int(cost * objective.scale), f"{Decimal(cost):f}"
            if self._is_exact:  # of the cheapest solutions
                limit, which = limit + 1, f"that costs {shown} or less"
            else:
                which = f"that costs {'more' if objective.maximize else 'less'} than {shown}"
            costs, model = stage.model.domains[objective.variable], better_than(stage.model, limit)
            has_some = self._is_exact and limit - 1 in costs
            listed = self._listed(replace(stage, model=model), cost) if has_some else []
            text = f"{_subject(number, stage)} has no solution {which}{_but(listed)}"
            yield Claim(text, model, listed)
            if stage.beyond is not None and is_final(stage, limit):
                least = f"{Decimal(stage.beyond) / objective.scale:f}"
                self.trusted.append(f"No solution beyond the last model costs less than {least}.")
                return

    def _stages(self) -> Iterator[tuple[int, Stage]]:
        """The puzzle's models, numbered from 1. What their series passes over has to be trusted."""
        puzzle, number = self._puzzle, 0
        stages = watched(puzzle.stages(self._result.task, puzzle.encodings[0]), self._run.tick)
        for number, stage in enumerate(stages, 1):
            if number == 1 and stage.beyond is not None:
                self.trusted.append(
                    "The models each hold the solutions of some lengths. A length before or between"
                    " them was skipped by a lower bound or by parity."
                )
            yield number, stage
        if number == 0 and self._result.status == "solved":
            raise Contradicted("the puzzle has a solution, but no model holds it")
        if number == 0:
            self.trusted.append(
                "The whole answer. Kenzan ruled the puzzle out before it built any model, by an"
                " invariant such as parity or by a survey of the states, which has no proof."
            )
        elif self.trusted:
            self.trusted.append("No solution that matters is longer than the last model allows.")

    def _cost(self) -> Cost:
        """A count shows no solution, and so no cost."""
        if self._result.cost is not None:
            return self._result.cost
        best = solve(self._puzzle, task="best", timeout=max(self._run.seconds_left, 0))
        if not best.complete or best.cost is None:
            raise Unfinished(f"the least cost stays unknown: {best.reason or best.status}")
        return best.cost

    def _listed(self, stage: Stage, cost: Cost | None = None) -> list[Assignment]:
        """The stage's solutions, up to the number that the answer still lacks, each verified."""
        wanted = (self._result.count or 0) - len(self.solutions)
        found = list(islice(Sat().assignments(stage.model, self._run, wanted), wanted))
        for solution in map(stage.decode, found):
            self._run.tick()
            if not (verdict := verify(self._puzzle, solution)):
                raise Contradicted(f"a solution of the formula breaks a rule: {verdict.reason}")
            if cost is not None and verdict.cost != cost:
                raise Contradicted(f"there is a solution that costs {verdict.cost}, not {cost}")
            self.solutions.append(solution)
        return found

    def _match_solutions(self) -> None:
        listed = set(map(solution_key, self.solutions))
        if len(listed) != self._result.count:
            raise Contradicted(
                f"the formulas have {len(listed):,} solutions, not {self._result.count:,}"
            )
        if not listed.issuperset(map(solution_key, self._result.solutions)):
            raise Contradicted("the formulas lack one of the answer's solutions")


def _subject(number: int, stage: Stage) -> str:
    if number == 1 and stage.beyond is None:
        return "The puzzle"
    objective = stage.model.objective
    if objective and len(costs := stage.model.domains[objective.variable]) == 1:
        return f"Model {number}, for a cost of {Decimal(costs[0]) / objective.scale:f},"
    return f"Model {number}"


def _but(listed: list[Assignment]) -> str:
    if len(listed) <= 1:
        return ", but the one that is listed" if listed else ""
    return f", but the {len(listed):,} that are listed"
