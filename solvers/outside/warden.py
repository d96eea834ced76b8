"""Starts the supervisor's children, and makes sure that none outlives it.

This script is a process of its own, so it can still clean up after its parent has been killed
outright. It is also small: a child's peak memory starts from that of the process that forked it.
For a Python function, which may exist only in memory, it is a fork of its parent instead, and each
child is a fresh fork of that.

It reads JSON lines from a socket. An order to start comes with the child's three standard streams,
and is answered by `{"pid"}` or `{"error"}`. When the child ends, or `null` orders it stopped, all
of its descendants are killed, and `{"code", "cpu_seconds", "peak_bytes"}` follows.
"""

import contextlib
import json
import os
import resource
import select
import signal
import socket
import sys
from collections.abc import Callable

_PR_SET_CHILD_SUBREAPER = 36
_RSS_UNIT = 1 if sys.platform == "darwin" else 1024
_SECONDS_BETWEEN_LOOKS = 0.5
_WATCHED = (signal.SIGCHLD, signal.SIGTERM, signal.SIGINT, signal.SIGHUP)


class Warden:
    def __init__(self, channel: socket.socket, entry: Callable[[], None] | None) -> None:
        self.channel, self.entry, self.parent = channel, entry, os.getppid()
        self.child = 0
        self.signals, wake = os.pipe()
        os.set_blocking(wake, False)
        signal.set_wakeup_fd(wake, warn_on_full_buffer=False)
        for each in _WATCHED:
            signal.signal(each, lambda *_: None)

    def serve(self) -> None:
        watched = select.poll()  # `select` fails on the descriptors of a parent with many files
        for each in (self.channel, self.signals):
            watched.register(each, select.POLLIN)
        # A fork of the parent may hold the socket open, so its closing is not the only sign.
        while os.getppid() == self.parent:
            ready = dict(watched.poll(1000 * _SECONDS_BETWEEN_LOOKS))
            if self.signals in ready:
                if set(os.read(self.signals, 4096)) != {signal.SIGCHLD}:
                    return
                if self.child and (ended := os.wait4(self.child, os.WNOHANG))[0]:
                    self.tell(self.clear(ended))
            if self.channel.fileno() in ready and not self.obey():
                return

    def obey(self) -> bool:
        """Carry out the orders that have come. False once no more can."""
        text, streams = b"", []
        while not text.endswith(b"\n"):
            more, attached, _, _ = socket.recv_fds(self.channel, 1 << 16, 3)
            if not more:
                return False
            text, streams = text + more, streams + attached
        for order in map(json.loads, text.splitlines()):
            if order:
                self.tell(self.start(order, streams))
            elif self.child:
                self.tell(self.clear())
        return True

    def start(self, order: dict, streams: list[int]) -> dict:
        for stream in streams:
            os.set_inheritable(stream, False)
        try:
            os.chdir(order["folder"])
            self.child = _fork(self.entry, streams) if self.entry else _spawn(order, streams)
        except (OSError, ValueError) as error:
            return {"error": getattr(error, "strerror", None) or str(error)}
        finally:
            for stream in streams:
                os.close(stream)
        return {"pid": self.child}

    def clear(self, ended: tuple | None = None) -> dict:
        """Kill the child's group and any that left it, and say what they all used."""
        with contextlib.suppress(OSError):
            os.killpg(self.child, signal.SIGKILL)
        if ended is None:
            os.kill(self.child, signal.SIGKILL)
            ended = os.wait4(self.child, 0)
        self.child, usages = 0, [ended[2]]
        while strays := _adopted():
            for stray in strays:
                os.kill(stray, signal.SIGKILL)
            usages += [os.wait4(stray, 0)[2] for stray in strays]
        return {
            "code": os.waitstatus_to_exitcode(ended[1]),
            "cpu_seconds": sum(usage.ru_utime + usage.ru_stime for usage in usages),
            "peak_bytes": max(usage.ru_maxrss for usage in usages) * _RSS_UNIT,
        }

    def tell(self, news: dict) -> None:
        self.channel.sendall(json.dumps(news).encode() + b"\n")


def _spawn(order: dict, streams: list[int]) -> int:
    return os.posix_spawnp(
        order["command"][0],
        order["command"],
        order["environment"],
        file_actions=[(os.POSIX_SPAWN_DUP2, stream, to) for to, stream in enumerate(streams)],
        setpgroup=0,
        setsigdef=(signal.SIGPIPE, signal.SIGXFSZ),
    )


def _fork(entry: Callable[[], None], streams: list[int]) -> int:
    if child := os.fork():
        return child
    try:
        os.setpgid(0, 0)
        signal.set_wakeup_fd(-1)
        for each in _WATCHED:
            signal.signal(each, signal.SIG_DFL)
        for to, stream in enumerate(streams):
            os.dup2(stream, to)
        entry()
    finally:
        os._exit(0)


def _adopt_orphans() -> None:
    """On Linux, inherit the descendants whose parents die, even those in another session."""
    with contextlib.suppress(ImportError, AttributeError, OSError):
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def _adopted() -> list[int]:
    if sys.platform != "linux":
        return []
    try:
        os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    except ChildProcessError:
        return []
    return [int(pid) for pid in os.listdir("/proc") if pid.isdigit() and _is_child(pid)]


def _is_child(pid: str) -> bool:
    try:
        with open(f"/proc/{pid}/stat", "rb") as stat:
            return int(stat.read().rpartition(b")")[2].split()[1]) == os.getpid()
    except (OSError, IndexError):
        return False


def main(channel: socket.socket, entry: Callable[[], None] | None = None) -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a hunt may crash a solver a thousand times
    _adopt_orphans()
    warden = Warden(channel, entry)
    try:
        with contextlib.suppress(ConnectionError):
            warden.serve()
    finally:
        if warden.child:
            warden.clear()


if __name__ == "__main__":
    main(socket.socket(fileno=0))
