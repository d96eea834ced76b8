"""A child process as its supervisor sees it: pipes, limits, and the link to the warden."""

from __future__ import annotations

import contextlib
import gc
import json
import os
import selectors
import socket
import subprocess
import sys
import time
import warnings
import weakref
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Literal

import psutil

from ...models.errors import InputError, brief

Ending = Literal["answered", "exited", "timeout", "memory", "output"]

_POLL_SECONDS = 0.05
_CHUNK = 1 << 16
_STDERR_KEPT = 1 << 14


class UnusableSolver(InputError):
    """The solver cannot be loaded or started, or cannot be told the puzzle."""


@dataclass(frozen=True)
class Limits:
    """Limits the resident memory of all the processes and one request's output, in bytes.

    Memory is watched, because a cap on address space would break Java, Go and the sanitizers.
    """

    memory: float = 2 << 30
    output: float = 64 << 20


@dataclass(frozen=True)
class Usage:
    """What a child and its descendants have used since it started."""

    cpu_seconds: float = 0.0
    peak_bytes: int = 0


class WardenLink:
    """Starts the process of `warden.py`, and talks to it."""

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


class Child:
    """One process, and what it has written."""

    def __init__(self, warden: WardenLink, order: dict[str, Any], limits: Limits) -> None:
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
            name = brief(next(iter(order["command"]), "a fork"))
            raise UnusableSolver(f"cannot run {name}: {error}")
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
