"""Reduces a study, in one pass, to a few numbers for each solver on each puzzle."""

from __future__ import annotations

import math
from array import array
from collections import Counter
from dataclasses import dataclass, field
from statistics import median_high
from typing import Any, Literal

from ...solvers.voice import are_independent, are_several
from ..study.records import Setup
from ..study.store import Store
from .verdicts import FAULTS, Judged, RunOutcome, Trial

Clock = Literal["wall", "cpu"]

MOST_SHOWN = 20  # of the puzzles with a wrong or disputed answer, and of those with only errors
_FINEST_SECONDS = 1e-6
_LONGEST_REASON = 200


class Sheet:
    """A section's puzzles in columns, at a few bytes for each solver on each."""

    def __init__(self, solvers: list[str]) -> None:
        self.seconds = {solver: array("d") for solver in solvers}  # infinite unless solved
        self.outcomes = {solver: list[RunOutcome | None]() for solver in solvers}  # None if not run
        self.peak_bytes = dict.fromkeys(solvers, 0)
        self.reasons: dict[str, str] = {}  # why a solver first gave up, or refused a puzzle
        self.parameters: list[dict[str, Any]] = []
        self.solvable: list[bool | None] = []  # None where no solver settled that

    def add(self, trial: Trial, clock: Clock) -> None:
        for solver in self.seconds:
            runs = [run for run in trial.runs if run.solver == solver]
            outcome, seconds = _score(runs, clock) if runs else (None, math.inf)
            self.outcomes[solver].append(outcome)
            self.seconds[solver].append(seconds)
            for run in runs:
                if run.outcome in ("gave_up", "unsupported") and run.record.result.reason:
                    self.reasons.setdefault(solver, run.record.result.reason[:_LONGEST_REASON])
            peaks = (run.record.peak_bytes or 0 for run in runs)
            self.peak_bytes[solver] = max([self.peak_bytes[solver], *peaks])
        parameters, latest = trial.instance.parameters, self.parameters[-1:]
        self.parameters += latest if latest == [parameters] else [parameters]  # shared if equal
        self.solvable.append(_is_solvable(trial))


@dataclass
class Summary:
    settings: dict[str, Any]
    setups: list[Setup]
    stored_runs: int
    clock: Clock
    puzzles: int = 0
    outcomes: Counter[RunOutcome] = field(default_factory=Counter)  # of the runs
    confirmed: int = 0  # the puzzles that at least two programs solved
    independent: int = 0  # those of them on which two were independent
    sheets: dict[tuple[str, str, str | None], Sheet] = field(default_factory=dict)
    machines: list[dict[str, Any]] = field(default_factory=list)
    disagreements: list[Trial] = field(default_factory=list)
    failures: list[Trial] = field(default_factory=list)
    faulty_puzzles: int = 0

    @classmethod
    def of(cls, store: Store, clock: Clock) -> Summary:
        """With no puzzle added yet."""
        return cls(store.settings() or {}, store.setups(), store.run_count(), clock)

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
        about = trial.instance
        if (key := (about.section, about.task, about.variant)) not in self.sheets:
            self.sheets[key] = Sheet([setup.solver for setup in self.setups])
        self.sheets[key].add(trial, self.clock)
        voices = {run.voice for run in trial.runs if run.outcome == "solved"}
        self.confirmed += are_several(voices)
        self.independent += are_independent(voices)
        if faults := {run.outcome for run in trial.runs if run.outcome in FAULTS}:
            self.faulty_puzzles += 1
            shown = self.failures if faults == {"error"} else self.disagreements
            if len(shown) < MOST_SHOWN:
                shown.append(trial)


def _score(runs: list[Judged], clock: Clock) -> tuple[RunOutcome, float]:
    """The median, with unsolved repeats as endless. One bad answer spoils all the repeats."""
    outcomes = Counter[RunOutcome](run.outcome for run in runs)
    for spoiler in ("wrong", "disputed"):
        if spoiler in outcomes:
            return spoiler, math.inf
    if (seconds := median_high(_seconds(run, clock) for run in runs)) < math.inf:
        return "solved", max(seconds, _FINEST_SECONDS)
    del outcomes["solved"]
    return outcomes.most_common(1)[0][0], math.inf


def _seconds(run: Judged, clock: Clock) -> float:
    if run.outcome != "solved":
        return math.inf
    cpu_seconds = run.record.cpu_seconds
    return cpu_seconds if clock == "cpu" and cpu_seconds is not None else run.record.result.seconds


def _is_solvable(trial: Trial) -> bool | None:
    said = {run.record.result.status for run in trial.runs if run.outcome not in FAULTS}
    return True if "solved" in said else False if "unsolvable" in said else None
