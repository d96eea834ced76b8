"""What solvers can be compared by: a time, memory, a cost, or any number in their `stats`."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from ..study.records import Record
from .verdicts import FAULTS, Judged

Clock = Literal["wall", "cpu"]
Unit = Literal["s", "MiB", "%", ""]

FINEST_SECONDS = 1e-6
_LARGEST = 1e300


@dataclass(frozen=True)
class Measure:
    """One number for each run. Less is better, except for the cost of a puzzle that maximises."""

    name: str
    label: str
    unit: Unit = ""
    clock: Clock | None = None  # for a time
    judges_answer: bool = False  # then an unfinished run has one too

    @property
    def slug(self) -> str:
        return re.sub(r"\W", "_", self.name)[:60]

    def heading(self, words: str) -> str:
        return f"{words} ({self.unit})" if self.unit else words

    def of(self, run: Judged, study: Mapping[str, Any]) -> float:
        """Infinite where the run fell short, and NaN where it does not report this."""
        is_solved = run.outcome == "solved"
        if not is_solved and (run.outcome in FAULTS or not self.judges_answer):
            return math.inf
        value = self._read(run, study)
        if not is_number(value):
            return math.nan if is_solved else math.inf
        if self.clock:
            return max(value, FINEST_SECONDS)
        if self.unit == "MiB":  # finer differences are the allocator's doing
            return max(round(value / 2**20, 1), 0.1)
        return value * (100 if self.unit == "%" else 1.0)

    def _read(self, run: Judged, study: Mapping[str, Any]) -> Any:
        record, result = run.record, run.record.result
        match self.name:
            case "seconds":
                return result.seconds
            case "cpu_seconds" | "peak_bytes" | "added_bytes":
                return getattr(record, self.name)
            case "cost":
                return cost_in_time(record, study)
            case "gap":
                return gap_to_bound(run, study)
        return result.stats.get(self.name.removeprefix("stats."))


TIMES: dict[Clock, Measure] = {
    "wall": Measure("seconds", "time", "s", "wall"),
    "cpu": Measure("cpu_seconds", "CPU time", "s", "cpu"),
}
BUILT_IN = {
    each.name: each
    for each in (
        *TIMES.values(),
        Measure("peak_bytes", "peak memory", "MiB"),
        Measure("added_bytes", "memory above idle", "MiB"),
        Measure("cost", "cost", judges_answer=True),
        Measure("gap", "gap to the bound", "%", judges_answer=True),
    )
}


def measure_named(name: str) -> Measure:
    return BUILT_IN.get(name) or Measure(name, name.removeprefix("stats."))


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and abs(value) < _LARGEST


def limit_on(clock: Clock, study: Mapping[str, Any]) -> float | None:
    return study.get("cpu_limit" if clock == "cpu" else "timeout")


def improvements(record: Record, study: Mapping[str, Any]) -> list[list[Any]]:
    """Those made within the limits. A run that recorded none has its answer, as of its end."""
    result, cpu_limit = record.result, study.get("cpu_limit") or math.inf
    made = record.improvements or [[result.seconds, record.cpu_seconds, result.cost]]
    return [
        [seconds, cpu_seconds, cost]
        for seconds, cpu_seconds, cost in made
        if is_number(cost) and seconds <= study["timeout"] and (cpu_seconds or 0) <= cpu_limit
    ]


def cost_in_time(record: Record, study: Mapping[str, Any]) -> float | None:
    return made[-1][-1] if (made := improvements(record, study)) else None


def gap_to_bound(run: Judged, study: Mapping[str, Any]) -> float | None:
    cost, result = cost_in_time(run.record, study), run.record.result
    bound = result.cost if result.complete else result.bound
    if cost is None or bound is None or result.task != "best":
        return None
    return relative_gap(cost, float(bound))


def relative_gap(cost: float, other: float) -> float:
    """Berthold's gap, from 0 for equal costs to 1 for costs of opposite signs."""
    return 0.0 if cost == other else min(abs(cost - other) / max(abs(cost), abs(other)), 1.0)
