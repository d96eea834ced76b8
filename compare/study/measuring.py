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
        self._supervisor = Supervisor(command, limits)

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
        line, left, started = request.encode(), None, None
        while True:
            seconds = _PREPARING_SECONDS if left is None else max(left, 0) * 1.1 + _GRACE_SECONDS
            exchange = self._supervisor.ask(line, seconds, tick=tick)
            if exchange.ending != "answered":
                return self._lost(job, exchange, time.perf_counter() - started if started else 0)
            news = json.loads(exchange.stdout)
            if "bad_input" in news:
                raise InputError(f"solver {self.entrant.name!r}: {news['bad_input']}")
            if "result" in news:
                return self._finished(job, **news)
            line, left = b"", news["left"]
            if left is not None:
                started = time.perf_counter() - (self.entrant.timeout - left)

    def _finished(
        self, job: Job, result: dict[str, Any], cpu_seconds: float | None, peak_bytes: int | None
    ) -> Record:
        claim, limit = replace(Result(**result), solver=self.entrant.name), None
        ran_out = claim.status != "error" and not claim.complete and "memory" in str(claim.reason)
        if ran_out or (peak_bytes or 0) > self.entrant.memory:
            limit = "memory"
            peak_bytes = peak_bytes or self.entrant.memory  # a killed process leaves no figure
        elif claim.seconds >= self.entrant.timeout:
            limit = "time"
        if not self.entrant.is_outside and 2 * (peak_bytes or 0) > self.entrant.memory:
            self._supervisor.stop()  # or what it holds on to would count against the next run
        return Record(claim, job.repeat, cpu_seconds, peak_bytes, limit, machine())

    def _lost(self, job: Job, exchange: Exchange, seconds: float) -> Record:
        limit = _LIMITS.get(exchange.ending)
        last_words = [] if limit else exchange.stderr.decode(errors="replace").splitlines()[-1:]
        result = Result(
            name=None,
            solver=self.entrant.name,
            task=job.task,
            status="unknown" if limit else "error",
            reason=": ".join([f"it {exchange.describe()}", *last_words])[:500],
            seconds=seconds,
        )
        peak = exchange.usage and exchange.usage.peak_bytes
        return Record(result, job.repeat, None, peak, limit, machine())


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
