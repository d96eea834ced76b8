"""A study's solvers, with their options spelt out and their programs fingerprinted."""

from __future__ import annotations

import hashlib
import inspect
import os
import re
import shlex
import shutil
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.machinery import PathFinder
from importlib.metadata import version
from pathlib import Path
from typing import Any

from ...models.errors import InputError
from ...models.export.whole import one_line
from ...models.fields import as_text
from ...solvers.outside.conventions import Conventions
from ...solvers.outside.supervisor import Limits
from ...solvers.protocol import Solver
from ...solvers.registry import get_solver
from .records import Setup, key_of
from .schema import SolverEntry, StudyFile, combinations

_HOW = ("call", "imports", "python", "keep_alive")
_LIBRARIES = ("kenzan", "ortools", "python-constraint2", "numba")


@dataclass(frozen=True)
class Entrant:
    """All that a process on any machine needs to run one setup. It is plain data."""

    name: str
    entry: dict[str, Any]  # as in the study file, but with no options left to sweep
    folder: str
    timeout: float
    memory: int
    seed: int

    @property
    def is_outside(self) -> bool:
        return "solver" not in self.entry

    @property
    def stays_loaded(self) -> bool:
        """Whether one process of the solver's answers many puzzles, and so can be warmed up."""
        return "run" not in self.entry or "keep_alive" in self.entry

    def solver(self) -> Solver[Any]:
        """An outside solver finds its files from the working directory."""
        if not self.is_outside:
            return get_solver(self.entry["solver"])
        from ...solvers.outside.solver import OutsideSolver

        entry = self.entry
        how = {key: entry[key] for key in _HOW if key in entry} | entry.get("conventions", {})
        target = entry.get("function") or entry.get("run")
        return OutsideSolver(target, limits=Limits(self.memory), **how)

    def setup(self) -> Setup:
        """The setup as it stands on this machine now."""
        limits = {"timeout": self.timeout, "memory": self.memory, "seed": self.seed}
        return Setup(self.name, {"entry": self.entry, "program": self._program()} | limits)

    def _program(self) -> str:
        if self.is_outside:
            return key_of([_digest(path) for path in self._own_files()])
        return key_of(_kenzan_itself(), _digest(Path(inspect.getfile(type(self.solver())))))

    def _own_files(self) -> Iterator[Path]:
        """The executable, its script or modules, and whatever else the study lists."""
        folder, entry = Path(self.folder), self.entry
        command, *arguments = entry.get("run") or [entry.get("python", sys.executable)]
        if not (found := shutil.which(folder / command if "/" in command else command)):
            raise InputError(f"cannot find a program {command!r} to run")
        yield Path(found)
        yield from [folder / each for each in arguments if os.path.isfile(folder / each)][:1]
        listed = list(entry.get("files", ()))
        for module in [entry.get("function", "").rpartition(":")[0], *entry.get("imports", ())]:
            if module.endswith(".py"):
                listed.append(module)
            elif module:
                yield from _sources(module, folder, is_our_python="python" not in entry)
        for name in listed:
            if not os.path.isfile(folder / name):
                raise InputError(f"no such file: {name}")
            yield folder / name


def _sources(module: str, folder: Path, is_our_python: bool) -> list[Path]:
    """The files of a module's whole package, found without importing it."""
    places = [str(folder), *(sys.path if is_our_python else ())]
    if not (spec := PathFinder.find_spec(re.split(r"\W", module.strip())[0], places)):
        return []
    if spec.submodule_search_locations:
        return sorted(
            p for each in spec.submodule_search_locations for p in Path(each).rglob("*.py")
        )
    return [Path(str(spec.origin))]


def entrants(source: StudyFile) -> dict[str, tuple[Entrant, Setup]]:
    study, named = source.study, dict[str, tuple[Entrant, Setup]]()
    folder = str(source.folder.resolve())
    for index, entry in enumerate(study.solvers):
        try:
            for name, spelt in _spelt_out(entry):
                if name in named:
                    raise InputError(f"there is already a solver {name!r}; give this one a name")
                entrant = Entrant(name, spelt, folder, study.timeout, int(study.memory), study.seed)
                named[name] = entrant, entrant.setup()
        except InputError as error:
            raise source.locate(error, "solvers", index) from None
    return named


def _spelt_out(entry: SolverEntry) -> Iterator[tuple[str, dict[str, Any]]]:
    if entry.solver is None:
        spelt = entry.model_dump(mode="json", exclude_defaults=True, exclude={"name"})
        Conventions.read(entry.conventions)
        written = entry.function or entry.call or shlex.join(entry.run)
        yield entry.name or one_line(written), spelt
        return
    for options in combinations(entry.options):
        try:
            settings = "".join(f",{key}={as_text(value)}" for key, value in options.items())
        except ValueError as error:
            raise InputError(str(error), ("options",)) from None
        is_swept = any(len(values) > 1 for values in entry.options.values())
        name = (
            entry.name if entry.name and not is_swept else (entry.name or entry.solver) + settings
        )
        yield name, {"solver": entry.solver + settings}


def library_versions() -> dict[str, str]:
    return {name: version(name) for name in _LIBRARIES}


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
