"""The rows of a results file."""

from __future__ import annotations

import hashlib
import json
from dataclasses import dataclass, field
from typing import Any, Literal

from ...models.problem import Task
from ...solvers.result import Result

Limit = Literal["time", "cpu", "memory"]


def key_of(*parts: Any) -> str:
    """A short name for some JSON, which is the same on every machine."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:20]


@dataclass(frozen=True)
class Instance:
    """A puzzle as the study lists it. `data` is the puzzle in JSON, and `hash` its fingerprint."""

    name: str
    section: str
    variant: str | None
    parameters: dict[str, Any]
    task: Task
    hash: str
    data: str


@dataclass(frozen=True)
class Setup:
    """A solver's name, and all that could change its runs: its program, the limits and the seed."""

    solver: str
    details: dict[str, Any]

    @property
    def key(self) -> str:
        return key_of(self.solver, self.details)


@dataclass(frozen=True)
class Job:
    """One run that a setup has yet to make."""

    puzzle: str  # its key
    data: str
    task: Task
    repeat: int


@dataclass(frozen=True)
class Record:
    """Holds what a solver claimed in one run, unchecked, and the time and memory it used."""

    result: Result
    repeat: int
    cpu_seconds: float | None = None
    peak_bytes: int | None = None
    limit: Limit | None = None  # the one that it went over
    machine: dict[str, Any] = field(default_factory=dict)
    added_bytes: int | None = None  # the peak above the idle process
    # For `best`, the wall-clock time, the CPU time and the cost of each better solution.
    improvements: list[list[float]] = field(default_factory=list)
