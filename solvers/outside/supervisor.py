"""Runs a command under limits on time, memory and output, and leaves no process behind."""

from __future__ import annotations

import math
import os
import signal
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from .child import Child, Ending, Limits, Usage, WardenLink

__all__ = ["Exchange", "Limits", "Supervisor", "Usage"]


@dataclass(frozen=True)
class Exchange:
    """How a request ended. Unless it was `answered` the child is gone, and `code` is set."""

    ending: Ending
    stdout: bytes
    stderr: bytes  # the end of it
    seconds: float
    code: int | None = None  # negative for a signal
    usage: Usage | None = None

    def describe(self) -> str:
        """Words such as "was killed by SIGSEGV"."""
        if self.ending == "exited" and self.code is not None and self.code < 0:
            names = {each.value: each.name for each in signal.Signals}
            return f"was killed by {names.get(-self.code, f'signal {-self.code}')}"
        return {
            "answered": "answered",
            "exited": f"exited with status {self.code}",
            "timeout": "ran out of time",
            "memory": "went over the memory limit",
            "output": "went over the output limit",
        }[self.ending]


class Supervisor:
    """Runs one child at a time: afresh for each `run`, or kept alive from one `ask` to the next.

    The command may be a function, which runs in a fork of this process as it was at first use.
    `tick` is called while waiting. Whatever it raises, Ctrl-C too, kills the child first.
    """

    def __init__(
        self,
        command: Sequence[str] | Callable[[], None],
        limits: Limits | None = None,
        *,
        folder: str | Path | None = None,
        environment: Mapping[str, str] | None = None,
    ) -> None:
        self._entry, self.command = (command, []) if callable(command) else (None, list(command))
        self.limits = limits or Limits()
        self._setting = {
            "folder": os.path.abspath(folder or "."),
            "environment": {**os.environ, **(environment or {})},
        }
        self._warden: WardenLink | None = None
        self._child: Child | None = None

    @property
    def is_running(self) -> bool:
        return self._child is not None

    def run(
        self,
        stdin: bytes = b"",
        seconds: float = math.inf,
        *,
        command: Sequence[str] | None = None,
        tick: Callable[[], None] | None = None,
    ) -> Exchange:
        """Start the command, or another in its place, give it all its input and see it end."""
        self.stop()
        return self._exchange(command or self.command, stdin, seconds, None, tick)

    def ask(
        self,
        line: bytes,
        seconds: float = math.inf,
        *,
        is_answer: Callable[[bytes], bool] = bool,
        tick: Callable[[], None] | None = None,
    ) -> Exchange:
        """Send a line, or nothing, and wait for one that `is_answer`. May start the child."""
        return self._exchange(self.command, line and line + b"\n", seconds, is_answer, tick)

    def usage(self) -> Usage:
        """What the running child has used so far, to the system's clock tick."""
        return self._child.measure()[0] if self._child else Usage()

    def stop(self) -> Usage:
        """Kill the child, if there is one, with all its descendants."""
        child, self._child = self._child, None
        if child is None:
            return Usage()
        try:
            return child.kill()[1]
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        child, warden, self._child, self._warden = self._child, self._warden, None, None
        if warden:
            warden.dismiss()
        if child:
            child.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _exchange(
        self,
        command: Sequence[str],
        request: bytes,
        seconds: float,
        is_answer: Callable[[bytes], bool] | None,
        tick: Callable[[], None] | None,
    ) -> Exchange:
        try:
            self._warden = self._warden or WardenLink(self._entry)
            started = time.perf_counter()
            order = {"command": list(command), **self._setting}
            child = self._child = self._child or Child(self._warden, order, self.limits)
            ending = child.exchange(request, started + seconds, is_answer, tick)
            elapsed = time.perf_counter() - started
            if ending == "answered":
                return Exchange(ending, child.answer, bytes(child.stderr), elapsed)
            code, usage = child.kill()
        except BaseException:
            self.close()
            raise
        self._child = None
        return Exchange(ending, bytes(child.stdout), bytes(child.stderr), elapsed, code, usage)
