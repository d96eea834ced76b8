"""Fingerprints a solver's program, so that a study notices when it has changed."""

from __future__ import annotations

import ast
import hashlib
import os
import re
import shutil
import sys
import sysconfig
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from importlib.machinery import PathFinder, all_suffixes
from importlib.metadata import version
from itertools import pairwise
from pathlib import Path
from typing import Any

from ...models.errors import InputError
from .records import key_of

_LIBRARIES = ("kenzan", "ortools", "python-constraint2", "numba")
_MODULE_SUFFIXES = tuple(suffix for suffix in all_suffixes() if suffix != ".pyc")


def library_versions() -> dict[str, str]:
    return {name: version(name) for name in _LIBRARIES}


def class_program(solver: object, entry: dict[str, Any], folder: Path) -> str:
    """Kenzan's source, and that of a class from elsewhere with the modules that it imports."""
    files, places = _listed_files(entry.get("files", ()), folder), list(map(Path, sys.path))
    if (named := folder / entry["solver"].partition(":")[0]).suffix == ".py" and named.is_file():
        files.append(named.resolve())
    for home in dict.fromkeys(each.__module__ for each in type(solver).__mro__):
        if not _is_given(home) and (file := getattr(sys.modules.get(home), "__file__", None)):
            files += _sources(home, places) or [Path(file)]
    # A package's own neighbours are followed below, but it may import from anywhere on the path.
    imported = {m for path in files if path.suffix == ".py" for m in _imports(path.read_bytes())}
    for module in sorted({m.partition(".")[0] for m in imported if not _is_given(m)}):
        spec = PathFinder.find_spec(module, sys.path)
        files += [Path(spec.origin)] if spec and spec.origin else []
    return key_of(_kenzan_itself(), sorted({*map(_digest, _with_neighbours(files, folder))}))


def source_hash(file: Path, folder: Path) -> str:
    """A Python file, and the modules that it imports from beside it or from `folder`."""
    return key_of(sorted({*map(_digest, _with_neighbours([file], folder))}))


def outside_program(entry: dict[str, Any], folder: Path) -> str:
    """The executable, its script or modules, and whatever else the entry lists."""
    command, *arguments = entry.get("run") or [entry.get("python", sys.executable)]
    if not (executable := shutil.which(folder / command if "/" in command else command)):
        raise InputError(f"cannot find a program {command!r} to run")
    # Only the first, since a later one may be a log that every run writes to.
    names = [each for each in arguments if os.path.isfile(folder / each)][:1]
    modules = [module for flag, module in pairwise(arguments) if flag == "-m"]
    for each in [entry.get("function", "").rpartition(":")[0], *entry.get("imports", ())]:
        (names if each.endswith(".py") else modules).append(each)
    files = [Path(executable), *_listed_files([*names, *entry.get("files", ())], folder)]
    places = [folder, *(() if "python" in entry else map(Path, sys.path))]
    for module in filter(None, modules):
        files += _sources(module, places)
    return key_of([_digest(path) for path in _with_neighbours(files, folder)])


def _listed_files(names: Sequence[str], folder: Path) -> list[Path]:
    for name in names:
        if not os.path.isfile(folder / name):
            raise InputError(f"no such file: {name}")
    return [folder / name for name in names]


def _is_given(module: str) -> bool:
    """Whether the module is Kenzan's or Python's, whose versions are recorded already."""
    return (top := module.partition(".")[0]) == "kenzan" or top in sys.stdlib_module_names


def _with_neighbours(files: Iterable[Path], folder: Path) -> Iterator[Path]:
    """Each file once, and the modules that those import from beside them or from `folder`."""
    waiting, seen = list(files), set[Path]()
    for path in waiting:
        if path in seen:
            continue
        seen.add(path)
        yield path
        if path.suffix != ".py" or _is_installed(path):
            continue
        root = path.parent
        while (root / "__init__.py").is_file() and root != root.parent:
            package, root = root, root.parent
            if package not in seen:
                seen.add(package)
                waiting += _modules_under(package)
        for module in _imports(path.read_bytes()):
            waiting += _sources(module, [path.parent, root, folder])


def _is_installed(path: Path) -> bool:
    """An installed module's neighbours are all the other libraries."""
    is_standard = path.is_relative_to(sysconfig.get_path("stdlib"))
    return is_standard or not {"site-packages", "dist-packages"}.isdisjoint(path.parts)


@lru_cache(maxsize=1024)
def _imports(source: bytes) -> list[str]:
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):  # it may be meant for another Python
        return []
    found = []
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module:
            found.append(node.module)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            found += (alias.name for alias in node.names)
    return found


def _sources(module: str, places: Sequence[Path]) -> list[Path]:
    """The files of a module's whole package, found without importing it."""
    name = re.split(r"\W", module.strip())[0]
    if not name or not (spec := PathFinder.find_spec(name, list(map(str, places)))):
        return []
    if spec.submodule_search_locations:
        return [p for each in spec.submodule_search_locations for p in _modules_under(Path(each))]
    return [Path(str(spec.origin))]


def _modules_under(package: Path) -> list[Path]:
    return sorted(
        path
        for path in package.rglob("*")
        if path.name.endswith(_MODULE_SUFFIXES) and path.is_file()
    )


@cache
def _kenzan_itself() -> str:
    """The source as well as the version, since researchers edit solvers between releases."""
    root = Path(__file__).parents[2]
    files = [
        path for layer in ("models", "solvers") for path in sorted((root / layer).rglob("*.py"))
    ]
    return key_of(library_versions(), [_digest(path) for path in files])


def _digest(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
