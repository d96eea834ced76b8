"""What the benchmarks share: figures, peers, public data and a CPU clock."""

from __future__ import annotations

import importlib
import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import TypeVar

T = TypeVar("T")

# Linux's getrusage would report the peak of the parent process, if that was higher.
_PRINT_PEAK = """
print(next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))
"""


@dataclass(frozen=True)
class Figure:
    """One measurement, and the target that it should be at most or at least."""

    what: str
    value: float
    at_most: float | None = None
    at_least: float | None = None
    detail: str = ""


Benchmark = Callable[[], Iterator[Figure]]
BENCHMARKS: dict[str, Benchmark] = {}


class Missing(Exception):
    """A peer or a data set is not installed, so the benchmark is skipped."""


def benchmark(function: Benchmark) -> Benchmark:
    BENCHMARKS[function.__name__] = function
    return function


def public_data(name: str) -> Path:
    """A file of the public sets, which belong to others and are not part of Kenzan."""
    beside_checkout = Path(__file__).resolve().parents[2] / "shared" / "data"
    path = Path(os.environ.get("KENZAN_DATA", beside_checkout)) / name
    if not path.exists():
        raise Missing(f"the data set {name}; set KENZAN_DATA to the folder that holds it")
    return path


def peer_module(name: str) -> ModuleType:
    try:
        return importlib.import_module(name)
    except ImportError:
        raise Missing(f"the Python package {name}") from None


def peer_path(variable: str, what: str) -> Path:
    """A peer that lives outside the project, at the path in an environment variable."""
    if not (path := os.environ.get(variable)) or not Path(path).exists():
        raise Missing(f"{what}; set {variable} to its path")
    return Path(path)


def cpu_timed(work: Callable[[], T], repeats: int = 1) -> tuple[T, float]:
    """What `work` returns, and its least CPU time, child processes included."""
    runs = []
    for _ in range(repeats):
        started = _cpu_seconds()
        value = work()
        runs.append((value, _cpu_seconds() - started))
    return min(runs, key=lambda run: run[1])


def run_alone(program: str, **environment: str) -> tuple[list[str], float]:
    """The words that a Python program prints, and its peak megabytes, in a process of its own."""
    if sys.platform != "linux":
        raise Missing("Linux, to read a process's peak memory")
    command = [sys.executable, "-c", program + _PRINT_PEAK]
    *words, peak = subprocess.check_output(command, env=os.environ | environment, text=True).split()
    return words, int(peak) * 1024 / 1e6


def _cpu_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime
