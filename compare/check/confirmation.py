"""Confirms a suspected fault with CP-SAT. The fast solvers only raise the suspicion."""

from __future__ import annotations

from dataclasses import dataclass, replace

from ...models.problem import Task
from ...solvers import Result, solve
from .charges import Charge, judge


@dataclass(frozen=True)
class Ruling:
    """A charge that stands, with the right answer as far as it is known."""

    charge: Charge
    reference: Result
    is_confirmed: bool


def confirm(charge: Charge, task: Task, seconds: float) -> Ruling | None:
    """None if CP-SAT disagrees, or if it cannot finish and nothing else proves the charge."""
    task = charge.claim.settled_by(task)
    reference = solve(charge.puzzle, "cpsat", task, timeout=seconds)
    again = judge(charge.puzzle, task, charge.claim, [reference])
    if charge.fault == "invalid" and charge.witness in reference.solutions:
        return None
    if again and (reference.complete or reference.count or reference.solutions):
        return Ruling(again, reference, is_confirmed=True)
    # Two different counts for one problem need no reference: they cannot both be right.
    if reference.complete or not (charge.is_proved or not charge.references):
        return None
    known = next((each for each in charge.references if each.solutions), reference)
    return Ruling(charge, replace(known, complete=False), is_confirmed=False)
