"""What `explain` found."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from ...models.problem import Unfinished
from ...solvers.result import Result


@dataclass
class Explanation:
    """The parts that apply are filled in. `reason` says why it is not complete, if it is not.

    A `conflict` lists rules and givens that cannot all hold. If the explanation is complete, none
    of them can be left out; an empty one means that the board alone is to blame.
    """

    result: Result
    steps: list[dict[str, Any]] | None = None
    conflict: list[str] | None = None
    differences: list[str] | None = None
    details: dict[str, Any] = field(default_factory=dict)  # keys that a kind adds to the JSON
    notes: list[str] = field(default_factory=list)
    reason: str | None = None

    @contextmanager
    def as_far_as_possible(self) -> Iterator[None]:
        try:
            yield
        except Unfinished as stop:
            self.reason = str(stop)

    def narrow(self, conflicts: Iterator[list[str]]) -> None:
        """Keep each conflict as it comes, so that one is left if time runs out."""
        for conflict in conflicts:
            self.conflict = conflict

    def to_data(self) -> dict[str, Any]:
        parts = {key: getattr(self, key) for key in ("steps", "conflict", "differences")}
        return {
            "name": self.result.name,
            "status": self.result.status,
            "complete": self.reason is None,
            **{key: part for key, part in parts.items() if part is not None},
            **self.details,
            "solutions": self.result.solutions,
            "notes": self.notes,
            "reason": self.reason,
        }
