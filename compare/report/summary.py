"""Boils a study down, in one pass, to a few numbers for each solver on each puzzle."""

from __future__ import annotations

import math
from collections import Counter
from dataclasses import dataclass, field
from statistics import median_high
from typing import Any, Literal

from ..study.records import Setup, key_of
from ..study.store import Store
from .verdicts import FAULTS, Judged, Outcome, Trial

Clock = Literal["wall", "cpu"]

MOST_SHOWN = 20  # of the puzzles with a wrong or disputed answer, and of those with only errors
_FINEST_SECONDS = 1e-6


@dataclass(frozen=True, slots=True)
class Score:
    """One solver on one puzzle, over its repeats. `seconds` is infinite unless it is solved."""

    outcome: Outcome
    seconds: float
    peak_bytes: int


@dataclass(frozen=True, slots=True)
class Row:
    """One puzzle. `is_solvable` is None where no solver settled that."""

    scores: dict[str, Score]
    parameters: dict[str, Any]
    is_solvable: bool | None


@dataclass
class Summary:
    settings: dict[str, Any]
    setups: list[Setup]
    stored_runs: int
    puzzles: int = 0
    outcomes: Counter[Outcome] = field(default_factory=Counter)  # of the runs
    confirmed: int = 0  # the puzzles that at least two solvers solved
    rows: dict[tuple[str, str, str | None], list[Row]] = field(default_factory=dict)
    machines: dict[str, dict[str, Any]] = field(default_factory=dict)
    disagreements: list[Trial] = field(default_factory=list)
    failures: list[Trial] = field(default_factory=list)
    faulty_puzzles: int = 0

    @classmethod
    def of(cls, store: Store) -> Summary:
        """With no puzzle added yet."""
        return cls(store.settings() or {}, store.setups(), store.run_count())

    @property
    def runs(self) -> int:
        return self.outcomes.total()

    @property
    def missing_runs(self) -> int:
        return self.puzzles * len(self.setups) * self.settings["repeats"] - self.runs

    @property
    def runs_set_aside(self) -> int:
        return self.stored_runs - self.runs

    def add(self, trial: Trial, clock: Clock) -> None:
        self.puzzles += 1
        by_solver: dict[str, list[Judged]] = {}
        for run in trial.runs:
            self.outcomes[run.outcome] += 1
            by_solver.setdefault(run.solver, []).append(run)
            if run.record.machine not in self.machines.values():
                self.machines[key_of(run.record.machine)] = run.record.machine
        scores = {solver: _score(runs, clock) for solver, runs in by_solver.items()}
        self.confirmed += sum(score.outcome == "solved" for score in scores.values()) > 1
        about = trial.instance
        row = Row(scores, about.parameters, _is_solvable(trial))
        self.rows.setdefault((about.section, about.task, about.variant), []).append(row)
        if faults := {run.outcome for run in trial.runs if run.outcome in FAULTS}:
            self.faulty_puzzles += 1
            shown = self.failures if faults == {"error"} else self.disagreements
            if len(shown) < MOST_SHOWN:
                shown.append(trial)


def _score(runs: list[Judged], clock: Clock) -> Score:
    """The median, with unsolved repeats as endless. One bad answer spoils all the repeats."""
    outcomes = Counter[Outcome](run.outcome for run in runs)
    peak = max(run.record.peak_bytes or 0 for run in runs)
    for spoiler in ("wrong", "disputed"):
        if spoiler in outcomes:
            return Score(spoiler, math.inf, peak)
    if (seconds := median_high(_seconds(run, clock) for run in runs)) < math.inf:
        return Score("solved", max(seconds, _FINEST_SECONDS), peak)
    del outcomes["solved"]
    return Score(outcomes.most_common(1)[0][0], math.inf, peak)


def _seconds(run: Judged, clock: Clock) -> float:
    if run.outcome != "solved":
        return math.inf
    cpu_seconds = run.record.cpu_seconds
    return cpu_seconds if clock == "cpu" and cpu_seconds is not None else run.record.result.seconds


def _is_solvable(trial: Trial) -> bool | None:
    said = {run.record.result.status for run in trial.runs if run.outcome not in FAULTS}
    return True if "solved" in said else False if "unsolvable" in said else None
