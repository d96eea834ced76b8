"""How the command ends on Ctrl-C, a closed pipe or a closed standard stream."""

from __future__ import annotations

import os
import signal
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

# What a shell reports for a program that the signal has ended.
_INTERRUPTED, _PIPE_CLOSED = 130, 141
_RETRY_SECONDS = 0.02


class _Interrupt(KeyboardInterrupt):
    """Python dies of a plain KeyboardInterrupt that passed through `exec`, even once caught."""


@contextmanager
def ending_quietly() -> Iterator[None]:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _interrupt)
        sys.unraisablehook = _unraisable
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    except (SystemExit, BrokenPipeError) as stop:
        # Typer and Rich answer a closed pipe with exit code 1, which here means a disagreement.
        if not any(isinstance(each, BrokenPipeError) for each in (stop, stop.__context__)):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Python flushes once more as it exits
        sys.exit(_PIPE_CLOSED)


def _interrupt(number: int, frame: FrameType | None) -> None:
    """LLVM's bindings would turn an interrupt into another error, so it waits until they return."""
    modules = (each.f_globals.get("__name__", "") for each, _ in traceback.walk_stack(frame))
    if not any(module.startswith("llvmlite.binding") for module in modules):
        raise _Interrupt
    _interrupt_soon()


def _unraisable(report: Any) -> None:
    """Python prints and then forgets an interrupt that lands in a finalizer or a callback."""
    if issubclass(report.exc_type, KeyboardInterrupt):
        _interrupt_soon()
    else:
        sys.__unraisablehook__(report)


def _interrupt_soon() -> None:
    timer = threading.Timer(_RETRY_SECONDS, signal.raise_signal, [signal.SIGINT])
    timer.daemon = True
    timer.start()
