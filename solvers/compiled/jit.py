"""Decorators that compile with Numba.

A kernel never blocks for long: it keeps its state in arrays, does a bounded amount of work and
returns, so that its caller can look at the clock and Python can see Ctrl-C.
"""

from __future__ import annotations

import gc
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import numba
from numba.core import event

from ..progress import notice
from .store import KernelStore

F = TypeVar("F", bound=Callable[..., Any])

_njit: Any = numba.njit
_BARE = {
    "error_model": "numpy",
    "_nrt": False,
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
}


def kernel(function: F) -> F:
    """Compile a function that Python calls, once for each version of the code.

    The stored code is keyed on all the source in the function's folder and in this one, so a
    kernel must use no compiled code from anywhere else.
    """
    dispatcher = _njit(nogil=True, error_model="numpy")(function)
    dispatcher._cache = KernelStore(function)
    return dispatcher


def subroutine(function: F) -> F:
    """Compile a function that only kernels call, and that allocates nothing.

    Without Numba's runtime it does not count references to its arrays, which in a hot loop costs
    more than the work.
    """
    return _njit(**_BARE)(function)


def inlined(function: F) -> F:
    """A subroutine for hot loops, where passing it its arrays would cost more than its work."""
    return _njit(forceinline=True, **_BARE)(function)


class _SayWhenCompiling(event.Listener):
    def on_start(self, event: Any) -> None:
        package = event.data["dispatcher"].py_func.__module__.rpartition(".")[0]
        if package.startswith("kenzan.") and event.data["dispatcher"].targetoptions.get("nogil"):
            _announce(package.removesuffix(".engine").rpartition(".")[2])

    def on_end(self, event: Any) -> None:
        pass


class _PauseTheCollector(event.Listener):
    """Compiling makes millions of objects, and sweeping them again and again adds a fifth to it."""

    _depth, _was_on = 0, True

    def on_start(self, event: Any) -> None:
        if not self._depth:
            self._was_on = gc.isenabled()
            gc.disable()
        self._depth += 1

    def on_end(self, event: Any) -> None:
        self._depth -= 1
        if not self._depth and self._was_on:
            gc.enable()


@cache
def _announce(name: str) -> None:
    notice(f"compiling {name}; this happens once")


event.register("numba:compile", _SayWhenCompiling())
event.register("numba:compile", _PauseTheCollector())
