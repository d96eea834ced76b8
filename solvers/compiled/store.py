"""Keeps compiled kernels in the user's cache.

Numba's own cache misses changes in other files, trusts whatever it reads, and fails a call when
the disk is full. This one takes its place.
"""

from __future__ import annotations

import hashlib
import inspect
import pickle
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite
import numba
from numba.core import config, serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult

from ..cache import cache_folder, load, save


class KernelStore(NullCache):
    """The machine code of one function, with a file for each signature and processor."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._name = f"{function.__module__}.{function.__qualname__}"
        self._folder = Path(inspect.getfile(function)).parent
        self._source = _source_digest(self._folder)

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        target_context.refresh()
        if (contents := load(self._path(sig, target_context.codegen()))) is None:
            return None
        return CompileResult._rebuild(target_context, *pickle.loads(contents))

    def save_overload(self, sig: Any, cres: Any) -> None:
        # Code that holds the address of a global would be wrong in any other process.
        if not cres.library.has_dynamic_globals:
            save(self._path(sig, cres.codegen), serialize.dumps(cres._reduce()))

    def _path(self, signature: Any, codegen: Any) -> Path:
        versions = (sys.version, numba.__version__, llvmlite.__version__)
        processor, bounds_checks = codegen.magic_tuple(), vars(config)["BOUNDSCHECK"]
        key = repr((self._source, self._name, signature, versions, processor, bounds_checks))
        name = f"{self._name.rpartition('.')[2]}-{hashlib.sha256(key.encode()).hexdigest()[:32]}"
        return cache_folder(f"kernels/{self._folder.name}-{self._source[:16]}") / name


@cache
def _source_digest(folder: Path) -> str:
    """A hash of all the source in a kernel's folder and in this one."""
    digest = hashlib.sha256()
    for path in [*sorted(folder.rglob("*.py")), *sorted(Path(__file__).parent.glob("*.py"))]:
        digest.update(path.read_bytes())
    return digest.hexdigest()
