"""Reduces a study, in one pass, to a few numbers for each solver on each puzzle."""

from __future__ import annotations

import math
from array import array
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median_high
from typing import Any

from ...solvers.voice import are_independent, are_several
from ..study.records import Limit, Setup
from ..study.store import Store
from .anytime import Anytime
from .measures import TIMES, Clock, Measure, is_number, measure_named
from .verdicts import FAULTS, Judged, RunOutcome, Trial

MOST_SHOWN = 20  # of the puzzles with a wrong or disputed answer, and of those with only errors
_LONGEST_REASON = 200
_MOST_STATS = 200


class Column:
    """One solver's values of one measure: on each puzzle, the median and ends of its repeats.

    A maximised cost is negated, so that less is always better.
    """

    def __init__(self, keeps_ends: bool) -> None:
        self.medians, self.lows, self.highs = array("d"), array("d"), array("d")
        self._keeps_ends = keeps_ends

    def add(self, values: list[float]) -> None:
        values = [math.nan] if any(map(math.isnan, values)) else values or [math.inf]
        self.medians.append(median_high(values))
        if self._keeps_ends:
            self.lows.append(min(values))
            self.highs.append(max(values))


class Sheet:
    """A section's puzzles in columns, at a few bytes for each solver on each."""

    def __init__(self, summary: Summary) -> None:
        solvers, self._study = [setup.solver for setup in summary.setups], summary.settings
        self._is_for_report, has_repeats = summary.is_for_report, self._study["repeats"] > 1
        self.columns = {m: {s: Column(has_repeats) for s in solvers} for m in summary.measures}
        self.outcomes = {solver: list[RunOutcome | None]() for solver in solvers}  # None if not run
        self.peak_bytes, self.added_bytes = dict.fromkeys(solvers, 0), dict[str, int]()
        self.reasons: dict[str, str] = {}  # why a solver first gave up, or refused a puzzle
        self.limits_reached: set[Limit | None] = set()
        self.names: list[str] = []
        self.parameters: list[dict[str, Any]] = []
        self.solvable: list[bool | None] = []  # None where no solver settled that
        self.maximizes = array("b")
        self.anytime = Anytime(summary.clock, self._study)

    def add(self, trial: Trial) -> None:
        self.maximizes.append(trial.puzzle.maximizes)
        for solver in self.outcomes:
            runs = [run for run in trial.runs if run.solver == solver]
            self.outcomes[solver].append(outcome := _outcome(runs) if runs else None)
            standing = [] if outcome in ("wrong", "disputed") else runs
            for measure, columns in self.columns.items():
                sign = -1 if measure.name == "cost" and self.maximizes[-1] else 1
                values = (measure.of(run, self._study) for run in standing)
                columns[solver].add([v if v == math.inf else sign * v for v in values])
        for run in trial.runs:
            self._note(run)
        parameters, latest = trial.instance.parameters, self.parameters[-1:]
        self.parameters += latest if latest == [parameters] else [parameters]  # shared if equal
        self.solvable.append(_is_solvable(trial))
        if self._is_for_report:
            self.names.append(trial.instance.name)
            if trial.instance.task == "best" and all(each[-1] for each in self.outcomes.values()):
                self.anytime.add(trial)

    def _note(self, run: Judged) -> None:
        solver, record = run.solver, run.record
        if run.outcome in ("gave_up", "unsupported") and record.result.reason:
            self.reasons.setdefault(solver, record.result.reason[:_LONGEST_REASON])
        self.limits_reached.add(record.limit)
        self.peak_bytes[solver] = max(self.peak_bytes[solver], record.peak_bytes or 0)
        if record.added_bytes is not None:
            self.added_bytes[solver] = max(self.added_bytes.get(solver, 0), record.added_bytes)


@dataclass
class Summary:
    settings: dict[str, Any]
    setups: list[Setup]
    stored_runs: int
    clock: Clock
    measures: list[Measure]  # the time comes first
    is_for_report: bool  # if not, it leaves out what only the page shows
    puzzles: int = 0
    outcomes: Counter[RunOutcome] = field(default_factory=Counter)  # of the runs
    confirmed: int = 0  # the puzzles that at least two programs solved
    independent: int = 0  # those of them on which two were independent
    sheets: dict[tuple[str, str, str | None], Sheet] = field(default_factory=dict)
    machines: list[dict[str, Any]] = field(default_factory=list)
    disagreements: list[Trial] = field(default_factory=list)
    failures: list[Trial] = field(default_factory=list)
    faulty_puzzles: int = 0
    stats: dict[str, None] = field(default_factory=dict)  # the keys that some run has a number for

    @classmethod
    def of(
        cls,
        store: Store,
        clock: Clock | None = None,
        metrics: Sequence[str] = (),
        *,
        is_for_report: bool = False,
    ) -> Summary:
        """With no puzzle added yet. By default, its clock is CPU time if that has a limit."""
        settings = store.settings() or {}
        clock = clock or ("cpu" if settings.get("cpu_limit") else "wall")
        named = map(measure_named, [*settings.get("metrics", ()), *metrics])
        measures = list(dict.fromkeys([TIMES[clock], *named]))
        return cls(settings, store.setups(), store.run_count(), clock, measures, is_for_report)

    @property
    def runs(self) -> int:
        return self.outcomes.total()

    @property
    def missing_runs(self) -> int:
        return self.puzzles * len(self.setups) * self.settings["repeats"] - self.runs

    @property
    def runs_set_aside(self) -> int:
        return self.stored_runs - self.runs

    def add(self, trial: Trial) -> None:
        self.puzzles += 1
        for run in trial.runs:
            self.outcomes[run.outcome] += 1
            if run.record.machine not in self.machines:
                self.machines.append(run.record.machine)
            if len(self.stats) < _MOST_STATS:
                self.stats |= {k: None for k, v in run.record.result.stats.items() if is_number(v)}
        about = trial.instance
        if (key := (about.section, about.task, about.variant)) not in self.sheets:
            self.sheets[key] = Sheet(self)
        self.sheets[key].add(trial)
        voices = {run.voice for run in trial.runs if run.outcome == "solved"}
        self.confirmed += are_several(voices)
        self.independent += are_independent(voices)
        if faults := {run.outcome for run in trial.runs if run.outcome in FAULTS}:
            self.faulty_puzzles += 1
            shown = self.failures if faults == {"error"} else self.disagreements
            if len(shown) < MOST_SHOWN:
                shown.append(trial)


def _outcome(runs: list[Judged]) -> RunOutcome:
    """Solved if the median repeat is. One bad answer spoils all the repeats."""
    outcomes = Counter[RunOutcome](run.outcome for run in runs)
    for spoiler in ("wrong", "disputed"):
        if spoiler in outcomes:
            return spoiler
    if 2 * outcomes.pop("solved", 0) > len(runs):
        return "solved"
    return outcomes.most_common(1)[0][0]


def _is_solvable(trial: Trial) -> bool | None:
    said = {run.record.result.status for run in trial.runs if run.outcome not in FAULTS}
    return True if "solved" in said else False if "unsolvable" in said else None
