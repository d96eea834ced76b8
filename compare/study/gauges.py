"""Reads the CPU time and the memory that a run uses."""

from __future__ import annotations

import ctypes
import gc
import os
import re
import resource
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import psutil

# A running process's CPU time can be read from outside only in these steps.
TICK_SECONDS = 0.01


def cpu_seconds() -> float:
    """The CPU time so far of this process's threads and of all its descendants."""
    return time.process_time() + descendants_cpu_seconds()


def descendants_cpu_seconds() -> float:
    ended = resource.getrusage(resource.RUSAGE_CHILDREN)
    total = ended.ru_utime + ended.ru_stime
    for process in _descendants():
        with suppress(psutil.Error):
            total += sum(process.cpu_times()[:4])
    return total


def supervised_pid() -> int | None:
    """The largest process that a supervisor in this one is keeping alive under its warden."""
    with suppress(psutil.Error):
        family = [each for each in _descendants() if each.ppid() != os.getpid()]
        return max(family, key=lambda each: each.memory_info().rss).pid if family else None
    return None


def _descendants() -> list[psutil.Process]:
    try:
        if sys.platform == "linux":  # listing every process takes milliseconds, so ask first
            os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    except ChildProcessError:
        return []
    return psutil.Process().children(recursive=True)


def release_garbage() -> None:
    """Hand back what earlier runs left, which a later one would otherwise use unseen."""
    gc.collect()
    if trim := getattr(_c_library(), "malloc_trim", None):
        trim(0)


@cache
def _c_library() -> ctypes.CDLL:
    return ctypes.CDLL(None)


class MemoryGauge:
    """A process's most resident memory from now on, and how far that is above its idle size.

    The second leaves out mapped files, since whether a page of code or of a table is new depends
    on the runs before. It needs Linux; elsewhere the peak is our own, since the process started.
    """

    def __init__(self, pid: int) -> None:
        self._folder, self._is_own = Path(f"/proc/{pid}"), pid == os.getpid()
        self._peak = self._added = 0
        self._idle = self._restart()

    def read(self) -> tuple[int | None, int | None]:
        """The peak, and the part of it above the idle size."""
        if status := self._status():
            self._peak = max(self._peak, status["VmHWM"])
            self._added = max(self._added, status["VmHWM"] - status["RssFile"] - self._idle)
            return self._peak, self._added
        unit = 1 if sys.platform == "darwin" else 1024
        own_peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
        return own_peak if self._is_own else None, None

    @contextmanager
    def paused(self) -> Iterator[None]:
        """What is loaded in this block becomes part of the idle size."""
        self.read()
        before = self._restart()
        try:
            yield
        finally:
            self._idle += self._restart() - before

    def _restart(self) -> int:
        """Forget the peak, and return the size now."""
        with suppress(OSError):
            (self._folder / "clear_refs").write_text("5")
        return status["VmRSS"] - status["RssFile"] if (status := self._status()) else 0

    def _status(self) -> dict[str, int]:
        try:
            text = (self._folder / "status").read_text(errors="replace")
        except OSError:
            return {}
        sizes = re.findall(r"^(VmHWM|VmRSS|RssFile):\s*(\d+)", text, re.MULTILINE)
        return {name: int(kilobytes) * 1024 for name, kilobytes in sizes} if len(sizes) == 3 else {}
