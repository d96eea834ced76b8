"""The parts of a report. A section's solvers are compared on exactly the same puzzles."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, compress
from typing import Any

import numpy as np

from ...models.words import counted
from ..study.gauges import TICK_SECONDS
from .measures import Measure, limit_on
from .statistics import Values, virtual_best
from .summary import Sheet, Summary
from .verdicts import RunOutcome

# Under this, a time is of the size of one interruption by the system.
_NOISE_SECONDS = 1e-3
_MOST_FOR_ALL_PAIRS = 4


@dataclass(frozen=True)
class SweptParameter:
    """A parameter that varies: its values, and the rows at each."""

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
    def places(self) -> Values:
        """Where the values go on an axis."""
        return np.array(self.values if self.is_numeric else range(len(self.values)), float)


class Section:
    """Holds a group of puzzles and the solvers that take some. The first is the baseline."""

    def __init__(self, number: int, title: str, task: str, sheet: Sheet, summary: Summary) -> None:
        self.title, self.task, self.sheet, self.summary = title, task, sheet, summary
        self.slug = "-".join([str(number), *re.findall(r"[a-z0-9]+", title.lower())])[:60]
        seen = {solver: set(column) - {None} for solver, column in sheet.outcomes.items()}
        self.unsuited = [solver for solver in seen if seen[solver] == {"unsupported"}]
        self.solvers = [solver for solver in seen if seen[solver] - {"unsupported"}]
        columns = [sheet.outcomes[solver] for solver in self.solvers]
        self.kept = [all(column[n] for column in columns) for n in range(len(sheet.solvable))]
        self.size = sum(self.kept)
        self.puzzles_left_out = len(self.kept) - self.size  # some solver has yet to run on them
        self.reasons = sheet.reasons
        self.kept_alive = {e.solver for e in summary.setups if "keep_alive" in e.details["entry"]}

    @cached_property
    def standings(self) -> list[Standings]:
        """By each measure, of which the time is the first."""
        return [Standings(self, measure) for measure in self.summary.measures]

    @property
    def times(self) -> dict[str, Values]:
        return self.standings[0].values

    def tally(self, solver: str) -> Counter[RunOutcome | None]:
        return Counter[RunOutcome | None](compress(self.sheet.outcomes[solver], self.kept))


class Standings:
    """A section's solvers by one measure. It leaves out solvers and puzzles that lack it.

    `values` are infinite where a solver fell short. `losses` are the same, but with a maximised
    cost negated, so that less is always better.
    """

    def __init__(self, section: Section, measure: Measure) -> None:
        self.section, self.measure, sheet = section, measure, section.sheet
        self.is_main = measure == section.summary.measures[0]
        self._columns, self._rows = sheet.columns[measure], np.array(section.kept, bool)
        medians = {s: np.array(self._columns[s].medians) for s in section.solvers}
        self.silent = [s for s, each in medians.items() if _never_reports(each[self._rows])]
        self.solvers = [solver for solver in section.solvers if solver not in self.silent]
        for solver in self.solvers:
            self._rows &= ~np.isnan(medians[solver])
        self.size = int(self._rows.sum())
        self.losses = {solver: medians[solver][self._rows] for solver in self.solvers}
        is_negated = np.array(sheet.maximizes, bool)[self._rows] & (measure.name == "cost")
        self._signs, self.is_maximised = np.where(is_negated, -1, 1), bool(is_negated.any())
        self.values = {solver: self.as_values(each) for solver, each in self.losses.items()}

    @property
    def has_values(self) -> bool:
        has_some = any(np.isfinite(each).any() for each in self.values.values())
        return bool(self.solvers and self.size) and (has_some or self.is_main)

    @cached_property
    def least_losses(self) -> Values:
        return virtual_best(list(self.losses.values()))

    @property
    def best(self) -> Values:
        return self.as_values(self.least_losses)

    @property
    def common(self) -> Any:
        """The puzzles on which every solver has a figure."""
        return np.isfinite(list(self.values.values())).all(axis=0)

    @property
    def limit(self) -> float | None:
        """The limit on this clock, unless it has none or some run was stopped by the other's."""
        if (clock := self.measure.clock) is None:
            return None
        is_mixed = ("time" if clock == "cpu" else "cpu") in self.section.sheet.limits_reached
        return None if is_mixed else limit_on(clock, self.section.summary.settings)

    @property
    def pairs(self) -> list[tuple[str, str]]:
        """All pairs of a few solvers, and of more, each with the baseline."""
        pairs = list(combinations(self.solvers, 2))
        return pairs if len(self.solvers) <= _MOST_FOR_ALL_PAIRS else pairs[: len(self.solvers) - 1]

    @property
    def solvable(self) -> list[bool | None]:
        return list(compress(self.section.sheet.solvable, self._rows))

    @property
    def names(self) -> list[str]:
        return list(compress(self.section.sheet.names, self._rows))

    def as_values(self, losses: Values) -> Values:
        return np.where(np.isfinite(losses), losses * self._signs, np.inf)

    def ends(self, solver: str) -> tuple[Values, Values]:
        """The least and the greatest loss over the repeats."""
        column = self._columns[solver]
        return np.array(column.lows)[self._rows], np.array(column.highs)[self._rows]

    def noise(self, solver: str) -> float:
        """The value under which this solver's figures say little."""
        if self.measure.clock is None:
            return -np.inf
        is_coarse = self.measure.clock == "cpu" and solver in self.section.kept_alive
        return 5 * TICK_SECONDS if is_coarse else _NOISE_SECONDS

    def sweeps(self) -> list[SweptParameter]:
        found: dict[str, dict[Any, list[int]]] = {}
        for row, parameters in enumerate(compress(self.section.sheet.parameters, self._rows)):
            for name, value in parameters.items():
                found.setdefault(name, {}).setdefault(value, []).append(row)
        return [SweptParameter.of(name, rows) for name, rows in found.items() if len(rows) > 1]

    def caveats(self) -> list[str]:
        """What a reader must know before trusting these figures."""
        label, said = self.measure.label, list[str]()
        if not self.has_values:
            return [f"No solved run here has a figure for {label}."] if self.section.size else []
        if self.silent:
            said.append(f"Left out, with no figure for {label}: {', '.join(self.silent)}.")
        if lacking := self.section.size - self.size:
            said.append(f"Left out, with no figure for {label}: {counted(lacking, 'puzzle')}.")
        if self.measure.clock and self.limit is None and np.isinf(list(self.values.values())).any():
            said.append(
                "The unsolved runs were not all held to a limit on this clock, so they get no "
                "time on it, and no PAR2."
            )
        noisy = {s: int((each < self.noise(s)).sum()) for s, each in self.values.items()}
        if listed := [f"{count:,} for {solver}" for solver, count in noisy.items() if count]:
            said.append(f"Times near the clock's noise, marked †: {'; '.join(listed)}.")
        return said


def _never_reports(values: Values) -> bool:
    return bool(np.isnan(values).any() and not np.isfinite(values).any())


def sections(summary: Summary) -> list[Section]:
    tasks = Counter(name for name, _ in {key[:2] for key in summary.sheets})
    made = []
    for number, ((name, task, variant), sheet) in enumerate(summary.sheets.items(), 1):
        title = ", ".join(filter(None, (name, task if tasks[name] > 1 else None, variant)))
        made.append(Section(number, title, task, sheet, summary))
    return made
