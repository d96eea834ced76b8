"""Gives a solver a run that is measured, and held to the limit on CPU time."""

from __future__ import annotations

import copy
import math
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from typing import Any

from ...models.problem import Problem, Solution, Task, Unfinished
from ...solvers.outside.solver import OutsideSolver
from ...solvers.protocol import Solver
from ...solvers.run import Run
from . import gauges

Tell = Callable[[dict[str, Any]], None]

_SECONDS_BETWEEN_CPU_CHECKS = 0.05


@dataclass
class Measurements:
    """What one run used. An improvement is its wall-clock time, its CPU time and its solution."""

    seconds: float = 0.0
    cpu_seconds: float = 0.0
    peak_bytes: int | None = None
    added_bytes: int | None = None
    improvements: list[tuple[float, float, Solution]] = field(default_factory=list)


class MeteredSolver(Solver[Problem]):
    """Stands in for a solver, and tells the supervisor whenever its clock starts or stops."""

    def __init__(
        self, solver: Solver[Any], timeout: float, cpu_limit: float | None, tell: Tell
    ) -> None:
        self.solver, self.timeout, self.tell = solver, timeout, tell
        self.cpu_limit = cpu_limit or math.inf
        self.is_outside = isinstance(solver, OutsideSolver)  # then the work is another process's
        self.used = Measurements()

    def refusal(self, puzzle: Problem, task: Task) -> str | None:
        return self.solver.refusal(puzzle, task)

    def prepare(self, puzzle: Problem, task: Task) -> None:
        self.solver.prepare(puzzle, task)

    def solve(self, puzzle: Problem, run: Run) -> None:
        gauges.release_garbage()
        metered = _MeteredRun(puzzle, run.task, run.seed, self)
        try:
            self.solver.solve(puzzle, metered)
            if metered.was_timed_out and metered.wanted > 0:
                metered.tick()  # the solver caught the stop, so its return settles nothing
        finally:
            self.used = metered.measurements()
            self.tell({"left": None})
            run.solutions, run.count, run.stats = metered.solutions, metered.count, metered.stats
            run.bound = metered.bound


class _MeteredRun(Run):
    is_measured = True

    def __init__(self, puzzle: Problem, task: Task, seed: int, owner: MeteredSolver) -> None:
        self._owner, self._improvements = owner, list[tuple[float, float, Solution]]()
        pid = gauges.supervised_pid() if owner.is_outside else os.getpid()
        self._memory = gauges.MemoryGauge(pid) if pid else None
        self._read_cpu = gauges.descendants_cpu_seconds if owner.is_outside else gauges.cpu_seconds
        self._next_cpu_check = math.inf if owner.cpu_limit == math.inf else 0.0
        owner.tell({"left": owner.timeout})
        self._cpu_started = self._read_cpu()
        super().__init__(puzzle, task, owner.timeout, seed)

    @property
    def cpu_seconds(self) -> float:
        return self._read_cpu() - self._cpu_started

    def tick(self) -> None:
        if self.seconds >= max(self._next_cpu_check, _SECONDS_BETWEEN_CPU_CHECKS):
            if self.cpu_seconds >= self._owner.cpu_limit:
                self.was_timed_out = True
                raise Unfinished(f"the CPU limit of {self._owner.cpu_limit:g} s ran out")
            self._next_cpu_check = self.seconds + _SECONDS_BETWEEN_CPU_CHECKS
        super().tick()

    def measurements(self) -> Measurements:
        used = Measurements(self.seconds, self.cpu_seconds, improvements=self._improvements)
        if self._memory:
            used.peak_bytes, used.added_bytes = self._memory.read()
        if self._owner.is_outside:
            used.cpu_seconds = self.stats.pop(
                "cpu_seconds", max(used.cpu_seconds, gauges.TICK_SECONDS)
            )
            if whole := self.stats.pop("peak_bytes", None):  # of a process for this run alone
                used.peak_bytes = used.added_bytes = whole
        elif beside := self.stats.pop("child_peak_bytes", None):
            used.peak_bytes = (used.peak_bytes or 0) + beside
            used.added_bytes = (used.added_bytes or 0) + beside
        return used

    @contextmanager
    def off_the_clock(self) -> Iterator[None]:
        left, paused = self.seconds_left, self._read_cpu()
        with super().off_the_clock():
            self._owner.tell({"left": None})
            try:
                with self._memory.paused() if self._memory else nullcontext():
                    yield
            finally:
                self._owner.tell({"left": left})
                self._cpu_started += self._read_cpu() - paused

    def _improved(self, solution: Solution) -> None:
        if not self._owner.is_outside:  # which answers once, as its run ends
            # A copy, since a solver may go on to change its solution in place.
            self._improvements.append((self.seconds, self.cpu_seconds, copy.deepcopy(solution)))
