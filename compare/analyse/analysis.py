"""What `analyse` found."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ...models.errors import KeyPath
from ...models.problem import Solution


class Change(NamedTuple):
    """A new clue. The value goes at this path of the puzzle's keys, or joins the list there."""

    label: str
    path: KeyPath
    value: Any


@dataclass(frozen=True, kw_only=True)
class Analysis:
    """What is known so far. All of it is certain, and if it is `complete` nothing is missing.

    `count` is 0, 1, or 2 for several. `candidates` is shaped like a solution, with the values that
    each place takes in some solution, and `undecided` has those that it may yet take. `redundant`
    names the clues that can each go and leave the same solutions, `needed` those that cannot, and
    `unchecked` the rest. The `changes` together leave one solution, and the `conflict` leaves none.
    """

    name: str | None
    complete: bool = False
    count: int | None = None
    candidates: dict[str, Any] | None = None
    undecided: dict[str, Any] | None = None
    redundant: list[str] = field(default_factory=list)
    needed: list[str] = field(default_factory=list)
    unchecked: list[str] = field(default_factory=list)
    changes: list[Change] | None = None
    conflict: list[str] | None = None
    solutions: list[Solution] = field(default_factory=list)
    reason: str | None = None
    # A solver gave a solution that `verify` rejects, so nothing that it said is kept.
    failed: bool = False

    @property
    def suggestions(self) -> list[str] | None:
        """The labels of the `changes`."""
        return None if self.changes is None else [change.label for change in self.changes]

    def to_data(self) -> dict[str, Any]:
        """The analysis as `--json` prints it."""
        return {key: getattr(self, key) for key in _KEYS}


_KEYS = (
    *("name", "complete", "count", "candidates", "undecided", "redundant", "needed", "unchecked"),
    *("suggestions", "conflict", "solutions", "reason"),
)
