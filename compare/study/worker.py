"""The supervised process that makes one solver's runs.

It reads JSON lines: the entrant, then a job for each run. It answers with `{"left": seconds}`
whenever the clock starts, `{"left": null}` whenever it stops, and `{"result", ...}` at the end.
"""

from __future__ import annotations

import json
import os
import re
import resource
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil

from ...models.errors import InputError
from ...models.problem import Problem, Task
from ...models.puzzle import Puzzle
from ...models.schema import puzzle_from
from ...solvers.outside.solver import OutsideSolver
from ...solvers.protocol import Solver
from ...solvers.run import Run
from ...solvers.solving import attempt
from .entrants import Entrant

Tell = Callable[[dict[str, Any]], None]

_WARM_UP_SECONDS = 0.25


class _MeteredRun(Run):
    """A run that also counts CPU time, and tells the supervisor when its clock is stopped."""

    def __init__(self, puzzle: Problem, task: Task, timeout: float, seed: int, tell: Tell) -> None:
        tell({"left": timeout})
        super().__init__(puzzle, task, timeout, seed)
        self._tell, self._cpu_started = tell, time.process_time()

    @property
    def cpu_seconds(self) -> float:
        return time.process_time() - self._cpu_started

    @contextmanager
    def off_the_clock(self) -> Iterator[None]:
        left, paused = self.seconds_left, time.process_time()
        with super().off_the_clock():
            self._tell({"left": None})
            try:
                yield
            finally:
                self._tell({"left": left})
                self._cpu_started += time.process_time() - paused


class _Metered(Solver[Problem]):
    """Stands in for a solver, to give it a metered run."""

    def __init__(self, solver: Solver[Any], timeout: float, tell: Tell) -> None:
        self._solver, self._timeout, self._tell = solver, timeout, tell
        self.used = {"seconds": 0.0, "cpu_seconds": 0.0}

    def refusal(self, puzzle: Problem, task: Task) -> str | None:
        return self._solver.refusal(puzzle, task)

    def prepare(self, puzzle: Problem, task: Task) -> None:
        self._solver.prepare(puzzle, task)

    def solve(self, puzzle: Problem, run: Run) -> None:
        metered = _MeteredRun(puzzle, run.task, self._timeout, run.seed, self._tell)
        try:
            self._solver.solve(puzzle, metered)
        finally:
            self.used = {"seconds": metered.seconds, "cpu_seconds": metered.cpu_seconds}
            self._tell({"left": None})
            run.solutions, run.count, run.stats = metered.solutions, metered.count, metered.stats
            run.bound = metered.bound


class _Runner:
    def __init__(self, entrant: Entrant, tell: Tell) -> None:
        self._entrant, self._tell, self._solver = entrant, tell, entrant.solver()
        self._warm: set[tuple[str, Task]] = set()

    def run(self, data: str, task: Task, seed: int) -> dict[str, Any]:
        # Every run reads the puzzle afresh, so that none profits from what another has cached.
        puzzle, timeout = puzzle_from(json.loads(data)), self._entrant.timeout
        if (puzzle.kind, task) not in self._warm:
            self._warm.add((puzzle.kind, task))
            self._warm_up(puzzle_from(json.loads(data)), task, seed)
        _forget_peak()
        metered = _Metered(self._solver, timeout, self._tell)
        result = attempt(puzzle, metered, task, seed=seed).to_data()
        result["seconds"] = metered.used["seconds"]
        used = {"cpu_seconds": metered.used["cpu_seconds"], "peak_bytes": _peak_bytes()}
        if isinstance(self._solver, OutsideSolver):  # the work was another process's
            used = {key: result["stats"].pop(key, None) for key in used}
            if self._entrant.stays_loaded:
                used["peak_bytes"] = _peak_of_descendants()
            if not self._solver.is_running:  # it was killed, and the next starts cold
                self._warm.clear()
        return {"result": result} | used

    def _warm_up(self, puzzle: Puzzle, task: Task, seed: int) -> None:
        if not isinstance(self._solver, OutsideSolver):
            seconds = min(self._entrant.timeout, _WARM_UP_SECONDS)
            attempt(puzzle, _Metered(self._solver, seconds, self._tell), task, seed=seed)
        elif not (puzzle.ill_posed(task) or self._solver.refusal(puzzle, task)):
            # Not on the puzzle itself: a time-out would kill the process, and a cache would cheat.
            self._solver.warm_up(puzzle, task)


def _forget_peak() -> None:
    with suppress(OSError):
        Path("/proc/self/clear_refs").write_text("5")


def _peak_bytes() -> int:
    """The most resident memory since `_forget_peak`, or, outside Linux, since the start."""
    unit = 1 if sys.platform == "darwin" else 1024
    return _high_water(os.getpid()) or resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit


def _peak_of_descendants() -> int | None:
    """The largest process under our supervisor's warden, at its largest since it started."""
    family = psutil.Process().children(recursive=True)
    with suppress(psutil.Error):
        peaks = [_high_water(each.pid) for each in family if each.ppid() != os.getpid()]
        return max(peaks, default=0) or None
    return None


def _high_water(pid: int) -> int:
    with suppress(OSError):
        if peak := re.search(rb"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_bytes()):
            return int(peak[1]) * 1024
    return 0


def main() -> None:
    sys.set_int_max_str_digits(0)
    channel = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # whatever a solver prints must not pass for an answer

    def tell(news: dict[str, Any]) -> None:
        channel.write(json.dumps(news, default=repr) + "\n")
        channel.flush()

    try:
        entrant = Entrant(**json.loads(sys.stdin.readline()))
        if entrant.is_outside:
            os.chdir(entrant.folder)
        runner = _Runner(entrant, tell)
        for line in sys.stdin:
            tell(runner.run(**json.loads(line)))
    except InputError as error:
        tell({"bad_input": str(error)})


if __name__ == "__main__":
    main()
