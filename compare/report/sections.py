"""The parts of a report. A section's solvers are compared on exactly the same puzzles."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from .statistics import Times, virtual_best
from .summary import Row, Summary
from .verdicts import Outcome


@dataclass(frozen=True)
class Sweep:
    """A parameter that varies: its values, and the section's rows at each."""

    name: str
    values: list[Any]
    rows: list[list[int]]
    is_numeric: bool

    @classmethod
    def of(cls, name: str, rows: dict[Any, list[int]]) -> Sweep:
        is_numeric = all(isinstance(value, int | float) for value in rows)
        values = sorted(rows) if is_numeric else list(rows)
        return cls(name, values, [rows[value] for value in values], is_numeric)

    @property
    def places(self) -> Times:
        """Where the values go on an axis."""
        return np.array(self.values if self.is_numeric else range(len(self.values)), float)


@dataclass(frozen=True)
class Section:
    """`solvers` ran here and take some of these puzzles. The first is the baseline."""

    title: str
    slug: str
    task: str
    timeout: float
    solvers: list[str]
    rows: list[Row]
    unsuited: list[str]  # the solvers that take none of them
    puzzles_left_out: int  # because some solver has yet to run on them

    @cached_property
    def times(self) -> dict[str, Times]:
        return {s: np.array([row.scores[s].seconds for row in self.rows]) for s in self.solvers}

    @cached_property
    def best(self) -> Times:
        return virtual_best(list(self.times.values()))

    def tally(self, solver: str) -> Counter[Outcome]:
        return Counter(row.scores[solver].outcome for row in self.rows)

    def sweeps(self) -> list[Sweep]:
        found: dict[str, dict[Any, list[int]]] = {}
        for index, row in enumerate(self.rows):
            for name, value in row.parameters.items():
                found.setdefault(name, {}).setdefault(value, []).append(index)
        return [Sweep.of(name, rows) for name, rows in found.items() if len(rows) > 1]


def sections(summary: Summary) -> list[Section]:
    tasks = Counter(name for name, _ in {key[:2] for key in summary.rows})
    made = []
    for number, ((name, task, variant), rows) in enumerate(summary.rows.items(), 1):
        title = ", ".join(filter(None, (name, task if tasks[name] > 1 else None, variant)))
        slug = "-".join([str(number), *re.findall(r"[a-z0-9]+", title.lower())])[:60]
        ran = [s.solver for s in summary.setups if any(s.solver in row.scores for row in rows)]
        unsuited = [solver for solver in ran if _takes_none(solver, rows)]
        solvers = [solver for solver in ran if solver not in unsuited]
        whole = [row for row in rows if all(solver in row.scores for solver in solvers)]
        timeout, left_out = summary.settings["timeout"], len(rows) - len(whole)
        made.append(Section(title, slug, task, timeout, solvers, whole, unsuited, left_out))
    return made


def _takes_none(solver: str, rows: list[Row]) -> bool:
    return all(row.scores[solver].outcome == "unsupported" for row in rows if solver in row.scores)
