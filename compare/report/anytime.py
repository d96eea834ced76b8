"""How good each solver's answer was as time went on, which compares runs that did not finish."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from .measures import Clock, gap_to_bound, improvements, limit_on, relative_gap
from .statistics import Values
from .verdicts import FAULTS, Judged, Trial

_MOMENTS = 120
_EARLIEST_SHARE = 1e-5  # of the limit


@dataclass
class Quality:
    """One solver's totals over its runs. A gap is 1 while a run has no solution."""

    runs: int = 0
    with_solution: int = 0
    proved: int = 0
    best_known: int = 0
    final_gaps: float = 0.0
    mean_gaps: float = 0.0  # each over the whole time allowed: the primal integral
    with_bound: int = 0
    gaps_to_bound: float = 0.0
    gaps_by_moment: Values = field(default_factory=lambda: np.zeros(_MOMENTS))


class Anytime:
    """Each solver's gap to the best cost that any run found, in a fixed amount of memory."""

    def __init__(self, clock: Clock, study: Mapping[str, Any]) -> None:
        self._study, self._column = study, int(clock == "cpu")
        self._limit = limit_on(clock, study) or study["timeout"]
        self.moments = np.geomspace(_EARLIEST_SHARE * self._limit, self._limit, _MOMENTS)
        self.quality: defaultdict[str, Quality] = defaultdict(Quality)
        self.has_unproved_answers = False

    def add(self, trial: Trial) -> None:
        histories = [self._history(run) for run in trial.runs]
        if costs := [history[-1][1] for history in histories if history]:
            best = max(costs) if trial.puzzle.maximizes else min(costs)
            for run, history in zip(trial.runs, histories, strict=True):
                self._add_run(run, history, best)

    def _history(self, run: Judged) -> list[tuple[float, float]]:
        made = () if run.outcome in FAULTS else improvements(run.record, self._study)
        return [(each[self._column], each[-1]) for each in made if each[self._column] is not None]

    def _add_run(self, run: Judged, history: list[tuple[float, float]], best: float) -> None:
        times = np.array([0, *(seconds for seconds, _ in history)], float)
        gaps = np.array([1, *(relative_gap(cost, best) for _, cost in history)], float)
        totals = self.quality[run.solver]
        totals.runs += 1
        totals.with_solution += bool(history)
        totals.proved += run.outcome == "solved"
        totals.best_known += bool(gaps[-1] == 0)
        totals.final_gaps += float(gaps[-1])
        totals.mean_gaps += float(gaps @ np.diff(times, append=self._limit)) / self._limit
        totals.gaps_by_moment += gaps[np.searchsorted(times, self.moments, side="right") - 1]
        if history and (gap := gap_to_bound(run, self._study)) is not None:
            totals.with_bound += 1
            totals.gaps_to_bound += gap
        self.has_unproved_answers |= bool(history) and run.outcome != "solved"
