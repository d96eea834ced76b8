"""Makes runs in a supervised process, so that a hang, a crash or a leak costs only one of them."""

from __future__ import annotations

import json
import math
import platform
import re
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path
from typing import Any

import psutil

from ...models.errors import InputError
from ...solvers.outside.supervisor import Exchange, Limits, Supervisor
from ...solvers.result import Result
from .entrants import Entrant
from .environment import untuned
from .programs import library_versions
from .records import Job, Limit, Record, Setup

# A solver stops by itself at the limit. It is killed if it is this late.
_GRACE_SECONDS = 2.0
# Compiling and building tables are off the clock, but may not go on for ever.
_PREPARING_SECONDS = 1800.0
_LIMITS: dict[str, Limit] = {"timeout": "time", "memory": "memory"}


class WorkerProcess:
    """Runs one solver. It is kept from run to run, since starting it can take seconds."""

    def __init__(self, entrant: Entrant, setup: Setup) -> None:
        self.entrant, self.setup = entrant, setup
        # An outside program has a supervisor of its own, which leaves our process out of the count.
        limits = Limits(math.inf if entrant.is_outside else entrant.memory, output=math.inf)
        # -P, or a `random.py` in the study's folder would stand in for the real one.
        command = [sys.executable, "-P", "-m", f"{__package__}.worker"]
        self._supervisor = Supervisor(
            untuned(command, entrant.environment), limits, environment=entrant.environment
        )

    def close(self) -> None:
        self._supervisor.close()

    def check_program(self) -> None:
        if self.entrant.setup() != self.setup:
            where = f"on {machine()['host']} is not the one that this command started with"
            raise InputError(f"the program of the solver {self.entrant.name!r} {where}")

    def run(self, job: Job, tick: Callable[[], None] | None = None) -> Record:
        seed = self.entrant.seed + job.repeat - 1
        request = json.dumps({"data": job.data, "task": job.task, "seed": seed})
        if not self._supervisor.is_running:
            request = f"{json.dumps(asdict(self.entrant))}\n{request}"
        line, left, stopwatch = request.encode(), None, _Stopwatch(self._supervisor, self.entrant)

        def watch() -> None:
            if tick:
                tick()
            stopwatch.check()

        while True:
            seconds = _PREPARING_SECONDS if left is None else max(left, 0) * 1.1 + _GRACE_SECONDS
            try:
                exchange = self._supervisor.ask(line, seconds, tick=watch)
            except _OutOfCpuTime:
                return self._lost(job, stopwatch, "cpu", "it went over the CPU limit")
            if exchange.ending != "answered":
                return self._ended(job, stopwatch, exchange)
            news = json.loads(exchange.stdout)
            if "bad_input" in news:
                raise InputError(f"solver {self.entrant.name!r}: {news['bad_input']}")
            if "result" in news:
                return self._finished(job, **news)
            line, left = b"", news["left"]
            stopwatch.hear(left)

    def _finished(
        self, job: Job, result: dict[str, Any], peak_bytes: int | None = None, **used: Any
    ) -> Record:
        claim, limit = replace(Result(**result), solver=self.entrant.name), None
        ran_out = claim.status != "error" and not claim.complete and "memory" in str(claim.reason)
        if ran_out or (peak_bytes or 0) > self.entrant.memory:
            limit = "memory"
            peak_bytes = peak_bytes or self.entrant.memory  # a killed process leaves no figure
        elif used.get("cpu_seconds", 0) >= (self.entrant.cpu_limit or math.inf):
            limit = "cpu"
        elif claim.seconds >= self.entrant.timeout:
            limit = "time"
        if not self.entrant.is_outside and 2 * (peak_bytes or 0) > self.entrant.memory:
            self._supervisor.stop()  # or what it holds on to would count against the next run
        return Record(
            claim, job.repeat, peak_bytes=peak_bytes, limit=limit, machine=machine(), **used
        )

    def _ended(self, job: Job, stopwatch: _Stopwatch, exchange: Exchange) -> Record:
        limit = _LIMITS.get(exchange.ending)
        last_words = [] if limit else exchange.stderr.decode(errors="replace").splitlines()[-1:]
        reason = ": ".join([f"it {exchange.describe()}", *last_words])[:500]
        peak = exchange.usage and exchange.usage.peak_bytes
        return replace(self._lost(job, stopwatch, limit, reason), peak_bytes=peak)

    def _lost(self, job: Job, stopwatch: _Stopwatch, limit: Limit | None, reason: str) -> Record:
        result = Result(
            name=None,
            solver=self.entrant.name,
            task=job.task,
            status="unknown" if limit else "error",
            reason=reason,
            seconds=stopwatch.seconds,
        )
        return Record(result, job.repeat, limit=limit, machine=machine())


class _OutOfCpuTime(Exception):
    pass


class _Stopwatch:
    """A run's clocks as they are seen from outside, in case the solver stops looking at its own."""

    def __init__(self, supervisor: Supervisor, entrant: Entrant) -> None:
        self._supervisor, self._entrant = supervisor, entrant
        self._started: float | None = None
        self._is_running, self._cpu_at_first_check = False, None

    @property
    def seconds(self) -> float:
        return 0 if self._started is None else time.perf_counter() - self._started

    def hear(self, left: float | None) -> None:
        self._is_running, self._cpu_at_first_check = left is not None, None
        if left is not None:
            self._started = time.perf_counter() - (self._entrant.timeout - left)

    def check(self) -> None:
        if self._is_running and (limit := self._entrant.cpu_limit):
            used = self._supervisor.usage().cpu_seconds
            self._cpu_at_first_check = self._cpu_at_first_check or used
            if used - self._cpu_at_first_check > limit * 1.1 + _GRACE_SECONDS:
                raise _OutOfCpuTime


@cache
def machine() -> dict[str, Any]:
    return {
        "host": platform.node(),
        "processor": _processor(),
        "cores": psutil.cpu_count(),
        "memory": psutil.virtual_memory().total,
        "system": f"{platform.system()} {platform.release()}",
        "versions": {"python": platform.python_version()} | library_versions(),
    }


def _processor() -> str:
    with suppress(OSError):
        if named := re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()):
            return named[1]
    return platform.processor() or platform.machine()
