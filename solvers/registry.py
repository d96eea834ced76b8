"""Finds a solver by name. Other packages add theirs under the entry point `kenzan.solvers`."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any

from ..models.errors import InputError, unknown, validated
from .protocol import Solver
from .run import Run

SolverSpec = str | Solver[Any] | Callable[..., Any]

ENTRY_POINT_GROUP = "kenzan.solvers"

_BUILT_IN = {
    "auto": ".auto:Auto",
    "cpsat": ".general.cpsat:CpSat",
    "constraint": ".general.python_constraint:PythonConstraint",
    "search": ".general.search:Search",
    "dfs": ".maze.dfs:Dfs",
    "dijkstra": ".maze.dijkstra:Dijkstra",
    "pruned": ".maze.pruned:Pruned",
    "frontier": ".maze.frontier:Frontier",
    "backtrack": ".sudoku.backtrack:Backtrack",
    "dlx": ".sudoku.dlx:Dlx",
    "bitboard": ".sudoku.bitboard:Bitboard",
    "logic": ".sudoku.logic:Logic",
    "bfs": ".sliding.bfs:Bfs",
    "ida": ".sliding.ida:Ida",
    "constructive": ".sliding.constructive:Constructive",
}


class _Broken(Solver[Any]):
    """A plugin that cannot be loaded. Its failure is its own result, and the others still run."""

    rules = None

    def __init__(self, error: Exception) -> None:
        self._error = error

    def solve(self, puzzle: Any, run: Run) -> None:
        raise self._error


def solver_names() -> list[str]:
    return list(_BUILT_IN | _plugins())


def solver_class(name: str) -> type[Solver[Any]]:
    target = _BUILT_IN.get(name) or _plugins().get(name)
    if target is None:
        raise InputError(unknown("solver", name, solver_names()))
    module, _, attribute = target.partition(":")
    return getattr(import_module(module, __package__), attribute)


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
    name, *settings = (part.strip() for part in spec.split(","))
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


@cache
def _plugins() -> dict[str, str]:
    from importlib.metadata import entry_points

    found = entry_points(group=ENTRY_POINT_GROUP)
    return {point.name: point.value for point in found if point.name not in _BUILT_IN}
