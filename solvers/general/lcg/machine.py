"""Holds an engine, and runs it either as plain Python or compiled. Both search alike."""

from __future__ import annotations

import ctypes
import weakref
from collections.abc import Sequence
from typing import Any

import numpy as np

from .engine import search
from .engine.native.layout import fields_of, is_list
from .engine.native.memory import NativeList, native_copy, pack
from .engine.propagators import PROPAGATORS
from .engine.state import Engine, Propagator


class Interpreter:
    """Runs the engine as it stands: at once, but about a hundred times more slowly."""

    work_per_slice = 10_000
    as_array: Any = staticmethod(np.asarray)

    def __init__(self, engine: Engine) -> None:
        self.engine = engine

    def install(self, propagators: Sequence[Propagator]) -> None:
        self.engine.propagators.extend(propagators)

    def resume(self) -> int:
        return search.resume(self.engine, self.work_per_slice)


class Compiled:
    """Runs the engine as machine code, on a copy of its state."""

    work_per_slice = 500_000
    as_array: Any = staticmethod(NativeList.view)

    def __init__(self, engine: Engine) -> None:
        from .engine import kernels

        self._kernels, self._blocks = kernels, list[Any]()
        self.engine: Any = native_copy(engine)
        weakref.finalize(self, _free, self.engine, kernels.free_list).atexit = False

    def install(self, propagators: Sequence[Propagator]) -> None:
        if propagators:
            block, addresses = pack(propagators, PROPAGATORS)
            self._blocks.append(block)
            self.engine.propagators.extend(addresses)

    def resume(self) -> int:
        return self._kernels.resume(ctypes.addressof(self.engine), self.work_per_slice)


def _free(engine: Any, free_list: Any) -> None:
    for offset, annotation in fields_of(Engine).values():
        if is_list(annotation):
            free_list(ctypes.addressof(engine) + 8 * offset, annotation == list[list[int]])
