"""Finds a solver by name.

A kind lists its specialists as `SOLVERS` in its module `lineup`, and other packages add solvers
under the entry point `kenzan.solvers`.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterator
from functools import cache
from importlib import import_module
from typing import Any

from ..models.errors import InputError, unknown, validated
from ..models.kind import kind_names, part
from .protocol import Solver
from .run import Run

SolverSpec = str | Solver[Any] | Callable[..., Any]

ENTRY_POINT_GROUP = "kenzan.solvers"

_GENERAL = {
    "auto": ".auto:Auto",
    "cpsat": ".general.cpsat:CpSat",
    "constraint": ".general.python_constraint:PythonConstraint",
    "search": ".general.search:Search",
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


@cache
def _described(spec: str) -> Solver[Any]:
    if spec.startswith("run=") or ":" in (head := spec.partition(",")[0]) or head.endswith(".py"):
        from .outside.solver import from_spec

        return from_spec(spec)
    name, *settings = (each.strip() for each in spec.split(","))
    try:
        solver = solver_class(name)
    except Exception as error:
        if name not in _plugins():
            raise
        return _Broken(error)
    options: dict[str, str] = {}
    for setting in settings:
        key, equals, value = setting.partition("=")
        if not equals or key in options:
            raise InputError(f"solver {spec!r}: write each option once, as key=value")
        if key not in option_names(solver):
            raise InputError(f"solver {spec!r}: {unknown('option', key, option_names(solver))}")
        options[key] = value
    try:
        return validated(solver, options) if options else solver()
    except InputError as error:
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
