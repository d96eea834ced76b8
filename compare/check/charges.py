"""Decides whether a claim is wrong, given what is known about the puzzle."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, cast

from ...models.problem import Solution, Task
from ...models.puzzle import Puzzle
from ...solvers.outside.claims import Claim, is_same_cost
from ...solvers.result import Result
from ..evidence import Witnesses

Fault = Literal[
    "invalid",
    "false_unsolvable",
    "suboptimal",
    "wrong_count",
    "missing",
    "duplicate",
    "crash",
    "unreadable",
    "wrong_cost",
    "false_solvable",
    "overestimates",
]


@dataclass(frozen=True)
class Charge:
    """A fault, with the claim that has it and the reference results that show it."""

    puzzle: Puzzle
    claim: Claim
    fault: Fault
    detail: str
    witness: Solution | None = None
    references: Sequence[Result] = ()

    @property
    def group(self) -> tuple[str, ...]:
        """Charges in one group, on one class of input, are reported as one finding."""
        return (
            (self.fault, *self.claim.reply.raised[:1]) if self.fault == "crash" else (self.fault,)
        )

    @property
    def signature(self) -> tuple[str, ...]:
        """What shrinking must keep: the group, and the broken rule or the line that raised."""
        if self.fault == "invalid":
            return (*self.group, re.sub(r"'.*|\(\w\)|[\d,]+", "", self.detail))
        return (*self.group, *re.findall(r"line \d+\)$|SIG[A-Z]+", self.detail))

    @property
    def is_proved(self) -> bool:
        """Whether it rests on `verify` alone, and on no other solver's word."""
        needs_witness = self.fault in ("wrong_count", "wrong_cost", "false_solvable")
        return not needs_witness or self.witness is not None


def judge(puzzle: Puzzle, task: Task, claim: Claim, references: Sequence[Result]) -> Charge | None:
    """The plainest fault. With no references, only those that the claim shows by itself."""
    if claim.trouble == "limit":  # it claims no more than that its solutions are valid
        references, task = [], "all"
    elif claim.trouble:
        return Charge(puzzle, claim, cast(Fault, claim.trouble), claim.detail)
    if claim.returns not in ("solution", "several"):
        faults = (fault for each in references for fault in _bare_faults(puzzle, claim, each))
        return next((Charge(puzzle, claim, *fault, references) for fault in faults), None)
    is_number = task in ("count", "unique")
    result = as_result(
        claim, "all" if is_number else task, is_complete=not (is_number or claim.trouble)
    )
    if evidence := Witnesses(puzzle, task, [result, *references]).against(result):
        fault, detail = cast(Fault, evidence.fault), evidence.detail
        detail = detail.removeprefix("its answer is wrong: ")
        return Charge(puzzle, claim, fault, detail, evidence.witness, references)
    for reference in references if is_number else ():
        claimed = min(claim.count, 2) if task == "unique" else claim.count
        known = reference.count or 0
        if claimed < known or (claimed > known and reference.complete):
            is_bound = not reference.complete or (task == "unique" and known == 2)
            truth = f"{'at least ' if is_bound else ''}{known:,}"
            said = "says that there are several" if claim.returns == "several" else None
            detail = (
                f"it {said or f'counts {claim.count:,}'}, but the number of solutions is {truth}"
            )
            return Charge(puzzle, claim, "wrong_count", detail, None, references)
    return None


def _bare_faults(
    puzzle: Puzzle, claim: Claim, reference: Result
) -> Iterator[tuple[Fault, str, Solution | None]]:
    """What is wrong with a cost, a bound, or a yes or no."""
    witness, said, best = next(iter(reference.solutions), None), claim.cost, reference.cost
    if witness is None:
        if reference.complete and claim.count and claim.returns != "bound":
            yield "false_solvable", "it says that there is a solution, but there is none", None
    elif not claim.count and (said is None or said != best):
        yield "false_unsolvable", "it says that there is no solution, but this is one", witness
    elif said is not None and best is not None and not is_same_cost(said, best):
        is_beaten = best > said if puzzle.maximizes else best < said
        if is_beaten and claim.returns == "bound":
            yield (
                "overestimates",
                f"it says that nothing beats {said}, but this costs {best}",
                witness,
            )
        elif claim.returns == "cost" and (is_beaten or reference.complete):
            truth = "this costs" if is_beaten else "the best solution costs"
            yield (
                "wrong_cost",
                f"it says {said}, but {truth} {best}",
                witness if is_beaten else None,
            )


def as_result(claim: Claim, task: Task, is_complete: bool) -> Result:
    return Result(
        name=None,
        solver="the solver",
        task=task,
        status="solved" if claim.solutions else "unsolvable" if is_complete else "unknown",
        complete=is_complete,
        solutions=claim.solutions,
    )
