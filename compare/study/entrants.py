"""Lists a study's solvers, once for each combination of their options."""

from __future__ import annotations

import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

from ...data import kinds as bundled_kinds
from ...models.declared.declaration import load_kind
from ...models.errors import InputError, unknown
from ...models.export.whole import one_line
from ...models.fields import as_text
from ...models.kind import kind_names
from ...solvers.general.driver import GeneralSolver
from ...solvers.outside.conventions import Conventions
from ...solvers.outside.supervisor import Limits
from ...solvers.protocol import Solver
from ...solvers.registry import get_solver, solver_in_file
from ...solvers.user_code import file_of, is_reference, names_a_subclass
from .environment import STANDARD
from .programs import class_program, outside_program, source_hash
from .python_puzzles import is_random
from .records import Setup, key_of
from .schema import SolverEntry, StudyFile, combinations

_HOW = ("call", "imports", "python", "keep_alive")


@dataclass(frozen=True)
class Entrant:
    """All that a process on any machine needs to run one setup. It is plain data."""

    name: str
    entry: dict[str, Any]  # as in the study file, but with no options left to sweep
    folder: str
    timeout: float
    memory: int
    seed: int
    cpu_limit: float | None
    environment: dict[str, str]

    @property
    def is_outside(self) -> bool:
        return "solver" not in self.entry

    @property
    def outlives_its_runs(self) -> bool:
        """Whether it is an outside solver of which one process answers many puzzles."""
        stays_loaded = "run" not in self.entry or "keep_alive" in self.entry
        return self.is_outside and stays_loaded and "fresh" not in self.entry

    @property
    def is_in_a_file(self) -> bool:
        """Whether it is a class that the user's own file defines."""
        return names_a_subclass(self.entry.get("solver", "").partition(",")[0], Path(self.folder))

    def solver(self) -> Solver[Any]:
        """An outside solver finds its files from the working directory."""
        if not self.is_outside:
            spec = self.entry["solver"]
            return solver_in_file(spec, Path(self.folder)) or get_solver(spec)
        from ...solvers.outside.solver import OutsideSolver

        entry = self.entry
        how = {key: entry[key] for key in _HOW if key in entry} | entry.get("conventions", {})
        target = entry.get("function") or entry.get("run")
        return OutsideSolver(target, limits=Limits(self.memory), **how)

    def setup(self) -> Setup:
        """The setup as it stands on this machine now."""
        limits = {"timeout": self.timeout, "memory": self.memory, "seed": self.seed}
        limits |= {"cpu_limit": self.cpu_limit, "environment": self.environment}
        return Setup(self.name, {"entry": self.entry} | self._identity() | limits)

    def _identity(self) -> dict[str, Any]:
        """The hash of its program, and what a report cannot work out without running the solver."""
        folder = Path(self.folder)
        if self.is_outside:
            return {"program": outside_program(self.entry, folder)}
        solver = self.solver()
        known: dict[str, Any] = {"program": class_program(solver, self.entry, folder)}
        known |= {"relies_on": sorted(solver.relies_on)} if self.is_in_a_file else {}
        known |= {"version": version} if (version := solver.outside_version()) else {}
        if model := self.entry.get("model"):
            if is_reference(model) and not isinstance(solver, GeneralSolver):
                raise InputError("a Model needs a general solver, such as cpsat", ("model",))
            known["model"] = _model_hash(model, folder)
        return known


def _model_hash(model: str, folder: Path) -> str:
    try:
        if not is_reference(model):
            return key_of(repr(load_kind(model, folder).keys))
        is_random(model, folder)  # which also checks that it loads
        return source_hash(file_of(model, folder), folder)
    except InputError as error:
        raise (error if error.place else error.under("model")) from None


def entrants(source: StudyFile) -> dict[str, tuple[Entrant, Setup]]:
    study, named = source.study, dict[str, tuple[Entrant, Setup]]()
    folder = str(source.folder.resolve())
    limits = (study.wall_limit, int(study.memory), study.seed, study.cpu_limit)
    conditions = (*limits, STANDARD | study.environment)
    for index, entry in enumerate(study.solvers):
        try:
            for name, spelt in _spelt_out(entry, source.folder):
                if name in named:
                    raise InputError(f"there is already a solver {name!r}; give this one a name")
                entrant = Entrant(name, spelt, folder, *conditions)
                named[name] = entrant, entrant.setup()
        except InputError as error:
            raise source.locate(error, "solvers", index) from None
    return named


def _spelt_out(entry: SolverEntry, folder: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    spelt = entry.model_dump(mode="json", exclude_defaults=True, exclude={"name"})
    _check_kinds(entry, folder)
    is_class = entry.function and not entry.python and solver_in_file(entry.function, folder)
    if (solver := entry.function if is_class else entry.solver) is None:
        Conventions.read(entry.conventions)
        written = entry.function or entry.call or shlex.join(entry.run)
        yield entry.name or one_line(written), spelt
        return
    shared = {key: spelt[key] for key in ("kinds", "files") if key in spelt}
    is_swept = any(len(values) > 1 for values in entry.options.values())
    for model, options in product(entry.model, combinations(entry.options)):
        try:
            settings = "".join(f",{key}={as_text(value)}" for key, value in options.items())
        except ValueError as error:
            raise InputError(str(error), ("options",)) from None
        name = entry.name if entry.name and not is_swept else (entry.name or solver) + settings
        if model and (len(entry.model) > 1 or not entry.name):
            name += f" on {model.rpartition(':')[2] if is_reference(model) else Path(model).stem}"
        yield name, {"solver": solver + settings} | shared | ({"model": model} if model else {})


def _check_kinds(entry: SolverEntry, folder: Path) -> None:
    """A misspelt kind would leave the solver with nothing to run on."""
    known = [*kind_names(), *bundled_kinds()]
    for kind in entry.kinds:
        is_file = any((folder / name).is_file() for name in (kind, f"{kind}.yaml"))
        if kind not in known and not is_file:
            raise InputError(unknown("kind", kind, known), ("kinds",))
