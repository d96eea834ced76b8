"""Runs a command under limits on time, memory and output, and leaves no process behind."""

from __future__ import annotations

import contextlib
import gc
import json
import math
import os
import selectors
import signal
import socket
import subprocess
import sys
import time
import warnings
import weakref
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Literal, Self

import psutil

from ...models.errors import InputError, brief

Ending = Literal["answered", "exited", "timeout", "memory", "output"]

_POLL_SECONDS = 0.05
_CHUNK = 1 << 16
_STDERR_KEPT = 1 << 14


@dataclass(frozen=True)
class Limits:
    """In bytes: the resident memory of all the processes, and the output for one request.

    Memory is watched, because a cap on address space would break Java, Go and the sanitizers.
    """

    memory: float = 2 << 30
    output: float = 64 << 20


@dataclass(frozen=True)
class Usage:
    """What a child and its descendants have used since it started."""

    cpu_seconds: float = 0.0
    peak_bytes: int = 0


@dataclass(frozen=True)
class Outcome:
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
        self._warden: _Warden | None = None
        self._child: _Child | None = None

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
    ) -> Outcome:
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
    ) -> Outcome:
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
    ) -> Outcome:
        try:
            self._warden = self._warden or _Warden(self._entry)
            started = time.perf_counter()
            order = {"command": list(command), **self._setting}
            child = self._child = self._child or _Child(self._warden, order, self.limits)
            ending = child.exchange(request, started + seconds, is_answer, tick)
            elapsed = time.perf_counter() - started
            if ending == "answered":
                return Outcome(ending, child.answer, bytes(child.stderr), elapsed)
            code, usage = child.kill()
        except BaseException:
            self.close()
            raise
        self._child = None
        return Outcome(ending, bytes(child.stdout), bytes(child.stderr), elapsed, code, usage)


class _Warden:
    """The near end of `warden.py`."""

    def __init__(self, entry: Callable[[], None] | None) -> None:
        if os.name != "posix":
            raise InputError("outside solvers need Linux or macOS; on Windows, use WSL")
        self.channel, far = socket.socketpair()
        self.shared_bytes = psutil.Process().memory_info().rss if entry else 0
        with far:
            self.pid, wait = self._fork(far, entry) if entry else self._spawn(far)
        self.dismiss = weakref.finalize(self, _dismiss, self.channel, wait, os.getpid())

    def _spawn(self, far: socket.socket) -> tuple[int, Callable[[], object]]:
        command = [sys.executable, "-I", "-S", str(Path(__file__).with_name("warden.py"))]
        process = subprocess.Popen(
            command, stdin=far.fileno(), stdout=subprocess.DEVNULL, start_new_session=True
        )
        return process.pid, process.wait

    def _fork(
        self, far: socket.socket, entry: Callable[[], None]
    ) -> tuple[int, Callable[[], object]]:
        from . import warden

        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            if pid := os.fork():
                return pid, partial(os.waitpid, pid, 0)
        try:
            gc.freeze()  # the parent's garbage is the parent's to finalise
            os.setsid()
            self.channel.close()
            warden.main(far, entry)
        finally:
            os._exit(0)

    def order(self, order: dict[str, Any] | None, streams: Sequence[int] = ()) -> None:
        line = json.dumps(order).encode() + b"\n"
        sent = socket.send_fds(self.channel, [line], streams) if streams else 0
        self.channel.sendall(line[sent:])

    def news(self) -> dict[str, Any]:
        """The next line. Any after it stay in the socket, where a selector sees them."""
        line = b""
        while not line.endswith(b"\n"):
            if not (waiting := self.channel.recv(_CHUNK, socket.MSG_PEEK)):
                raise ChildProcessError("the process that watches over the solver was killed")
            line += self.channel.recv(waiting.find(b"\n") + 1 or len(waiting))
        return json.loads(line)


def _dismiss(channel: socket.socket, wait: Callable[[], object], owner: int) -> None:
    if os.getpid() == owner:
        with contextlib.suppress(OSError):
            channel.shutdown(socket.SHUT_RDWR)
            wait()
    channel.close()


class _Child:
    """One process, and what it has written."""

    def __init__(self, warden: _Warden, order: dict[str, Any], limits: Limits) -> None:
        self._warden, self._limits = warden, limits
        self.stdout, self.stderr, self.answer = bytearray(), bytearray(), b""
        self._unsent, self._written, self._peak = b"", 0, 0
        self._end: dict[str, Any] | None = None
        self._next_look = time.perf_counter() + _POLL_SECONDS
        pairs = [os.pipe()[::-1], os.pipe(), os.pipe()]
        modes = zip(pairs, "wrr", strict=True)
        self._pipes = [open(near, mode + "b", 0) for (near, _), mode in modes]  # noqa: SIM115
        self._selector = selectors.PollSelector()
        try:
            warden.order(order, [far for _, far in pairs])
        finally:
            for near, far in pairs:
                os.set_blocking(near, False)
                os.close(far)
        if error := warden.news().get("error"):
            self.close()
            raise InputError(f"cannot run {brief(next(iter(order['command']), 'a fork'))}: {error}")
        for each in (*self._pipes[1:], warden.channel):
            self._selector.register(each, selectors.EVENT_READ)

    def exchange(
        self,
        request: bytes,
        deadline: float,
        is_answer: Callable[[bytes], bool] | None,
        tick: Callable[[], None] | None,
    ) -> Ending:
        self._unsent, self._written, scanned = self._unsent + request, 0, 0
        self.stderr.clear()
        while True:
            self._feed(then_close=is_answer is None)
            while is_answer and (end := self.stdout.find(b"\n", scanned)) >= 0:
                self.answer, scanned = bytes(self.stdout[:end]), 0
                del self.stdout[: end + 1]
                if is_answer(self.answer):
                    return "answered"
            scanned, now = len(self.stdout), time.perf_counter()
            if self._written > self._limits.output:
                return "output"
            if self._end:
                return "exited"
            if now >= deadline:
                return "timeout"
            if now >= self._next_look:
                if self.measure()[1] > self._limits.memory:
                    return "memory"
                self._next_look = time.perf_counter() + 2 * _POLL_SECONDS
                if tick:
                    tick()
            self._listen(min(deadline - now, _POLL_SECONDS))

    def measure(self) -> tuple[Usage, int]:
        """The usage so far, and the resident memory now."""
        cpu_seconds, resident = 0.0, 0
        for process in psutil.Process(self._warden.pid).children(recursive=True):
            with contextlib.suppress(psutil.Error):
                cpu_seconds += sum(process.cpu_times()[:4])
                resident += max(process.memory_info().rss - self._warden.shared_bytes, 0)
        self._peak = max(self._peak, resident)
        return Usage(cpu_seconds, self._peak), resident

    def kill(self) -> tuple[int, Usage]:
        if self._end is None:
            self._warden.order(None)
            self._end = self._warden.news()
        self.close()
        peak = max(self._peak, self._end["peak_bytes"])
        return self._end["code"], Usage(self._end["cpu_seconds"], peak)

    def close(self) -> None:
        self._selector.close()
        for pipe in self._pipes:
            pipe.close()

    def _feed(self, then_close: bool) -> None:
        if (stdin := self._pipes[0]).closed:
            return
        try:
            self._unsent = self._unsent[(self._unsent and stdin.write(self._unsent)) or 0 :]
        except BrokenPipeError:
            self._unsent = b""
        if (stdin in self._selector.get_map()) != bool(self._unsent):
            if self._unsent:
                self._selector.register(stdin, selectors.EVENT_WRITE)
            else:
                self._selector.unregister(stdin)
        if then_close and not self._unsent:
            stdin.close()

    def _listen(self, seconds: float) -> None:
        ready = [key.fileobj for key, _ in self._selector.select(seconds)]
        if self._warden.channel in ready:
            self._end = self._warden.news()
        for pipe, heard in zip(self._pipes[1:], (self.stdout, self.stderr), strict=True):
            while (pipe in ready or self._end) and self._written <= self._limits.output:
                if (chunk := pipe.read(_CHUNK)) == b"" and pipe in ready:
                    self._selector.unregister(pipe)
                heard += chunk or b""
                self._written += len(chunk or b"")
                if not (chunk and self._end):  # once the child has ended, drain the pipe
                    break
        del self.stderr[:-_STDERR_KEPT]
