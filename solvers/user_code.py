"""Loads a name from the user's own Python file into this process."""

from __future__ import annotations

import ast
import importlib.util
import sys
import traceback
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from ..models.errors import InputError, Place, unknown
from ..models.problem import Unfinished


def is_reference(text: str) -> bool:
    """Whether the text has the form `file.py:name`."""
    file, _, name = text.rpartition(":")
    return file.endswith(".py") and name.isidentifier()


def file_of(reference: str, folder: Path) -> Path:
    file = reference.rpartition(":")[0]
    if not (folder / file).is_file():
        raise InputError(f"no such file: {file}")
    return (folder / file).resolve()


def load_reference(reference: str, folder: Path) -> Any:
    """What `file.py:name` names. The file is run once, and may import its neighbours."""
    module, name = _module(file_of(reference, folder)), reference.rpartition(":")[2]
    if not hasattr(module, name):
        own = [k for k, v in vars(module).items() if getattr(v, "__module__", 0) == module.__name__]
        raise InputError(f"{reference}: {unknown('name', name, own)}")
    return getattr(module, name)


def names_a_subclass(reference: str, folder: Path) -> bool:
    """Whether the file defines the name as a class with a base. It does not run the file."""
    if not is_reference(reference):
        return False
    try:
        tree = ast.parse(file_of(reference, folder).read_bytes())
    except (SyntaxError, ValueError):  # it may be missing, or meant for another Python
        return False
    name = reference.rpartition(":")[2]
    return any(isinstance(n, ast.ClassDef) and n.name == name and n.bases for n in tree.body)


@contextmanager
def user_errors(path: Path) -> Iterator[None]:
    """Turn an exception in the user's code into a short error, at its line in their file."""
    try:
        yield
    except Unfinished:  # the run's time ran out while the code was building a model
        raise
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(path)]
        place = Place(str(path), lines[-1] if lines else getattr(error, "lineno", None))
        raise InputError(f"{type(error).__name__}: {error}", place=place) from None


@cache
def _module(path: Path) -> ModuleType:
    # Under a name of its own and last on the path, a `random.py` cannot displace the real one.
    name = f"{path.stem}_{zlib.crc32(bytes(path)):08x}"
    sys.path.append(str(path.parent))
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    with user_errors(path):
        # From the source, since cached bytecode misses an edit made within the same second.
        exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), vars(module))
    return module
