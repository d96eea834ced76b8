"""Finds a solver by name.

A kind lists its specialists as `SOLVERS` in its module `lineup`, and other packages add solvers
under the entry point `kenzan.solvers`.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from ..models.errors import InputError, unknown, validated
from ..models.kind import kind_names, part
from .bfs import BreadthFirst
from .protocol import OTHER_OPTIONS, Solver
from .run import Run
from .user_code import load_reference, names_a_subclass

SolverSpec = str | Solver[Any] | Callable[..., Any]

ENTRY_POINT_GROUP = "kenzan.solvers"

_GENERAL = {
    "auto": ".auto:Auto",
    "cpsat": ".general.cpsat:CpSat",
    "constraint": ".general.python_constraint:PythonConstraint",
    "search": ".general.search:Search",
    "lcg": ".general.lcg:Lcg",
    "sat": ".general.sat:Sat",
    "minizinc": ".general.minizinc:MiniZinc",
}


class _Broken(Solver[Any]):
    """A plugin that cannot be loaded. Its failure is its own result, and the others still run."""

    rules = None

    def __init__(self, error: Exception) -> None:
        self._error = error

    def solve(self, puzzle: Any, run: Run) -> None:
        raise self._error


def solver_names() -> list[str]:
    return list(dict.fromkeys(name for name, _, _ in _listed()))


def solver_class(name: str) -> type[Solver[Any]]:
    for listed, target, package in _listed():
        if listed == name:
            module, _, attribute = target.partition(":")
            return getattr(import_module(module, package), attribute)
    raise InputError(unknown("solver", name, solver_names()))


def kinds_taken(solver: type[Solver[Any]]) -> list[str]:
    """The kinds that a specialist takes. A solver that takes any kind lists none."""
    if issubclass(solver, BreadthFirst):
        return solver.kinds()
    return [solver.kind] if solver.kind else []


def option_names(solver: type[Solver[Any]]) -> list[str]:
    return [f.name for f in dataclasses.fields(solver)] if dataclasses.is_dataclass(solver) else []


def get_solver(spec: SolverSpec) -> Solver[Any]:
    """The solver that `NAME[,key=value...]` describes, or the user's own function or program."""
    if isinstance(spec, Solver):
        return spec
    if isinstance(spec, str):
        return _described(spec)
    if isinstance(spec, type) and issubclass(spec, Solver):
        raise InputError(f"pass an instance of the solver, as in {spec.__name__}(), not its class")
    from .outside import OutsideSolver

    return OutsideSolver(spec)


def solver_in_file(spec: str, folder: Path) -> Solver[Any] | None:
    """The solver that `file.py:Class[,key=value...]` describes, if that is a `Solver` subclass."""
    reference, *settings = (each.strip() for each in spec.split(","))
    if not names_a_subclass(reference, folder) or any(s.startswith("python=") for s in settings):
        return None
    found = load_reference(reference, folder)
    is_solver = isinstance(found, type) and issubclass(found, Solver)
    return _configured(found, spec, settings) if is_solver else None


@cache
def _described(spec: str) -> Solver[Any]:
    if spec.startswith("run=") or ":" in (head := spec.partition(",")[0]) or head.endswith(".py"):
        from .outside.solver import from_spec

        return solver_in_file(spec, Path()) or from_spec(spec)
    name, *settings = (each.strip() for each in spec.split(","))
    try:
        solver = solver_class(name)
    except Exception as error:
        if name not in _plugins():
            raise
        return _Broken(error)
    return _configured(solver, spec, settings)


def _configured(solver: type[Solver[Any]], spec: str, settings: list[str]) -> Solver[Any]:
    fields = dataclasses.fields(solver) if dataclasses.is_dataclass(solver) else ()
    catch_all = next((f.name for f in fields if OTHER_OPTIONS in f.metadata), None)
    names = [name for name in option_names(solver) if name != catch_all]
    options: dict[str, Any] = {}
    for setting in settings:
        key, equals, value = setting.partition("=")
        if not equals or key in options:
            raise InputError(f"solver {spec!r}: write each option once, as key=value")
        if key not in names and not catch_all:
            raise InputError(f"solver {spec!r}: {unknown('option', key, names)}")
        options[key] = value
    if catch_all and (others := {k: options.pop(k) for k in list(options) if k not in names}):
        options[catch_all] = others
    try:
        return validated(solver, options) if options else solver()
    except (InputError, TypeError) as error:  # a user's class may be abstract, or want arguments
        raise InputError(f"solver {spec!r}: {error}") from None


def _listed() -> Iterator[tuple[str, str, str | None]]:
    """Each solver's name, its `module:class`, and the package that this is relative to."""
    yield from ((name, target, __package__) for name, target in _GENERAL.items())
    for kind in kind_names():
        if lineup := part(kind, "solvers", "lineup"):
            specialists = getattr(lineup, "SOLVERS", {})
            yield from ((name, target, lineup.__package__) for name, target in specialists.items())
    yield "exhaustive", ".exhaustive:Exhaustive", __package__
    yield from ((name, target, None) for name, target in _plugins().items())


@cache
def _plugins() -> dict[str, str]:
    from importlib.metadata import entry_points

    return {point.name: point.value for point in entry_points(group=ENTRY_POINT_GROUP)}
