"""Lists a study's solvers, once for each combination of their options."""

from __future__ import annotations

import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...models.errors import InputError
from ...models.export.whole import one_line
from ...models.fields import as_text
from ...solvers.outside.conventions import Conventions
from ...solvers.outside.supervisor import Limits
from ...solvers.protocol import Solver
from ...solvers.registry import get_solver
from .programs import built_in_program, outside_program
from .records import Setup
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

    @property
    def is_outside(self) -> bool:
        return "solver" not in self.entry

    @property
    def stays_loaded(self) -> bool:
        """Whether one process of the solver's answers many puzzles."""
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
            return outside_program(self.entry, Path(self.folder))
        return built_in_program(self.solver())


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
