"""Decides whether a claim is wrong, given what is known about the puzzle."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, cast

from ...models.problem import Solution, Task
from ...models.puzzle import Puzzle
from ...solvers.outside.claims import Claim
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
        """Charges in one group are reported as one finding."""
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
        return self.fault != "wrong_count"


def judge(puzzle: Puzzle, task: Task, claim: Claim, references: Sequence[Result]) -> Charge | None:
    """The plainest fault. With no references, only those that the claim shows by itself."""
    if claim.trouble:
        return Charge(puzzle, claim, cast(Fault, claim.trouble), claim.detail)
    is_number = task in ("count", "unique")
    result = as_result(claim, "all" if is_number else task, is_complete=not is_number)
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
            detail = f"it counts {claim.count:,}, but the number of solutions is {truth}"
            return Charge(puzzle, claim, "wrong_count", detail, None, references)
    return None


def as_result(claim: Claim, task: Task, is_complete: bool) -> Result:
    return Result(
        name=None,
        solver="the solver",
        task=task,
        status="solved" if claim.solutions else "unsolvable" if is_complete else "unknown",
        complete=is_complete,
        solutions=claim.solutions,
    )
