"""Defines the result of one solver's run."""

from __future__ import annotations

from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Literal, Self

from kenzan.display import MimeBundle, mime_bundle

from ..models.problem import Cost, Problem, Solution, Task

Status = Literal["solved", "unsolvable", "unknown", "unsupported", "error"]
ProofState = Literal["checked", "unneeded", "trusted", "unfinished", "failed"]


class _Pictured:
    """Remembers the puzzle for Jupyter's sake. A slot keeps it out of the fields and of `vars`."""

    __slots__ = ("_puzzle",)

    def _about(self, puzzle: Problem) -> Self:
        object.__setattr__(self, "_puzzle", puzzle)
        return self

    def _repr_mimebundle_(self, **_: object) -> MimeBundle:
        puzzle = getattr(self, "_puzzle", None)
        return {} if puzzle is None else mime_bundle(puzzle, self)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self)


@dataclass(frozen=True, kw_only=True)
class Result(_Pictured):
    """One solver's answer to one task.

    `complete` says that the question is answered for certain. `count` is None for `one` and
    `best`, and a lower bound when incomplete. `cost` is the first solution's. `bound` is, for an
    unfinished `best`, a cost that no solution can beat. `unexpected` says how the answer
    contradicts the puzzle's `expect`, if it does. `prove` sets `proof`, and `proof_page` if it
    writes one.
    """

    name: str | None
    solver: str
    task: Task
    status: Status
    complete: bool = False
    count: int | None = None
    cost: Cost | None = None
    bound: Cost | None = None
    solutions: list[Solution] = field(default_factory=list)
    reason: str | None = None
    unexpected: str | None = None
    proof: ProofState | None = None
    proof_page: str | None = None
    seconds: float = 0.0
    stats: dict[str, Any] = field(default_factory=dict)

    def to_data(self) -> dict[str, Any]:
        """The result as `--json` prints it."""
        numbers = {"cost": _plain(self.cost), "bound": _plain(self.bound)}
        data = vars(self) | numbers | {"seconds": round(self.seconds, 6)}
        for key in ("unexpected", "proof", "proof_page"):
            if data[key] is None:
                del data[key]
        return data


def _plain(cost: Cost | None) -> int | float | None:
    if isinstance(cost, Decimal):
        return int(cost) if cost == int(cost) else float(cost)
    return cost
