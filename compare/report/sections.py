"""The parts of a report. A section's solvers are compared on exactly the same puzzles."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import Any

import numpy as np

from .statistics import Times, virtual_best
from .summary import Sheet, Summary
from .verdicts import RunOutcome


@dataclass(frozen=True)
class SweptParameter:
    """A parameter that varies: its values, and the section's rows at each."""

    name: str
    values: list[Any]
    rows: list[list[int]]
    is_numeric: bool

    @classmethod
    def of(cls, name: str, rows: dict[Any, list[int]]) -> SweptParameter:
        is_numeric = all(isinstance(value, int | float) for value in rows)
        values = sorted(rows) if is_numeric else list(rows)
        return cls(name, values, [rows[value] for value in values], is_numeric)

    @property
    def places(self) -> Times:
        """Where the values go on an axis."""
        return np.array(self.values if self.is_numeric else range(len(self.values)), float)


class Section:
    """Holds a group of puzzles and the solvers that take some. The first is the baseline."""

    def __init__(self, number: int, title: str, task: str, sheet: Sheet, summary: Summary) -> None:
        self.title, self.task, self._sheet = title, task, sheet
        self.timeout: float = summary.settings["timeout"]
        self.measure = "CPU time" if summary.clock == "cpu" else "time"
        self.slug = "-".join([str(number), *re.findall(r"[a-z0-9]+", title.lower())])[:60]
        seen = {solver: set(column) - {None} for solver, column in sheet.outcomes.items()}
        self.unsuited = [solver for solver in seen if seen[solver] == {"unsupported"}]
        self.solvers = [solver for solver in seen if seen[solver] - {"unsupported"}]
        columns = [sheet.outcomes[solver] for solver in self.solvers]
        self._kept = [all(column[n] for column in columns) for n in range(len(sheet.solvable))]
        self.size = sum(self._kept)
        self.puzzles_left_out = len(self._kept) - self.size  # some solver has yet to run on them
        self.peak_bytes, self.reasons = sheet.peak_bytes, sheet.reasons
        self.solvable = list(compress(sheet.solvable, self._kept))

    @cached_property
    def times(self) -> dict[str, Times]:
        return {s: np.array(self._sheet.seconds[s])[self._kept] for s in self.solvers}

    @cached_property
    def best(self) -> Times:
        return virtual_best(list(self.times.values()))

    def tally(self, solver: str) -> Counter[RunOutcome | None]:
        return Counter[RunOutcome | None](compress(self._sheet.outcomes[solver], self._kept))

    def sweeps(self) -> list[SweptParameter]:
        found: dict[str, dict[Any, list[int]]] = {}
        for row, parameters in enumerate(compress(self._sheet.parameters, self._kept)):
            for name, value in parameters.items():
                found.setdefault(name, {}).setdefault(value, []).append(row)
        return [SweptParameter.of(name, rows) for name, rows in found.items() if len(rows) > 1]


def sections(summary: Summary) -> list[Section]:
    tasks = Counter(name for name, _ in {key[:2] for key in summary.sheets})
    made = []
    for number, ((name, task, variant), sheet) in enumerate(summary.sheets.items(), 1):
        title = ", ".join(filter(None, (name, task if tasks[name] > 1 else None, variant)))
        made.append(Section(number, title, task, sheet, summary))
    return made
