"""The primitives as python-constraint's custom constraints.

Its own product and sum constraints give wrong answers, and its text constraints go to `eval`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import constraint as library

from ....models.core.checkpoints import paced, watching
from ....models.core.constraints import AllDifferent, Constraint, Element, Linear, Table
from ....models.core.model import FrozenModel
from ...run import Run
from ..driver import Assignment

Domains = dict[int, Any]
Assigned = dict[int, int]


def backtrack(model: FrozenModel, run: Run) -> Iterator[Assignment]:
    if not all(constraint.holds(()) for constraint in model.constraints if not constraint.scope):
        return
    with watching(run.tick):
        domains = dict(enumerate(map(library.Domain, paced(model.domains))))
    watched: dict[int, list[Constraint]] = {variable: [] for variable in domains}
    for constraint in model.constraints:
        run.tick()
        for variable in set(constraint.scope):
            watched[variable].append(constraint)
        if not _prune(constraint, domains, {}):
            return
    # The library branches on the variable in most constraints. With one for each, it falls back on
    # the smallest domain, which is far better.
    watchers = {v: [(_Watcher(constraints, run), [v])] for v, constraints in watched.items()}
    solver: Any = library.BacktrackingSolver()
    for assigned in solver.getSolutionIter(domains, [], watchers) if domains else [{}]:
        yield [assigned[variable] for variable in domains]


class _Watcher(library.Constraint):
    """All the constraints on one variable, checked whenever it takes a value."""

    def __init__(self, constraints: list[Constraint], run: Run) -> None:
        self._constraints, self._run = constraints, run

    def __call__(
        self, variables: Any, domains: Any, assignments: Any, forwardcheck: Any = False
    ) -> Any:
        self._run.tick()
        self._run.stats["nodes"] = self._run.stats.get("nodes", 0) + 1
        return all(_prune(each, domains, assignments) for each in self._constraints)


def _prune(constraint: Constraint, domains: Domains, assigned: Assigned) -> bool:
    """Hide values that can no longer be part of a solution. False if the constraint must fail."""
    unset = {variable for variable in constraint.scope if variable not in assigned}
    values: Any = assigned  # indexes like a full assignment, as far as the scope goes
    if not unset:
        return constraint.holds(values)
    match constraint:
        case AllDifferent(variables):
            return library.AllDifferentConstraint()(variables, domains, assigned, True)
        case Table():
            return _prune_table(constraint, domains, assigned)
        case Linear(relation="<=" | "==") if len(unset) > 1:
            return _prune_linear(constraint, domains, assigned)
        case Element(index, items) if index in unset and len(unset) > 1:
            return _keep(domains[index], range(len(items)).__contains__)
    if len(unset) > 1:
        return True
    [last] = unset
    trial: Any = {variable: assigned.get(variable) for variable in constraint.scope}
    return _keep(domains[last], lambda value: constraint.holds(trial | {last: value}))


def _prune_table(table: Table, domains: Domains, assigned: Assigned) -> bool:
    options = [{assigned[v]} if v in assigned else set(domains[v]) for v in table.variables]
    rows = [row for row in table.rows if all(map(set.__contains__, options, row))]
    return bool(rows) and all(
        _keep(domains[variable], set(column).__contains__)
        for variable, column in zip(table.variables, zip(*rows, strict=True), strict=True)
        if variable not in assigned
    )


def _prune_linear(linear: Linear, domains: Domains, assigned: Assigned) -> bool:
    def options(variable: int) -> Iterable[int]:
        return (assigned[variable],) if variable in assigned else domains[variable]

    terms = list(zip(linear.weights, linear.variables, strict=True))
    spans = [sorted((w * min(options(v)), w * max(options(v)))) for w, v in terms]
    room_above = linear.bound - sum(low for low, _ in spans)
    room_below = sum(high for _, high in spans) - linear.bound if linear.relation == "==" else None
    is_possible = room_above >= 0 and (room_below is None or room_below >= 0)
    if linear.guard is not None:
        variable, off = (linear.guard, 0) if linear.guard >= 0 else (~linear.guard, 1)
        if off in options(variable):
            return is_possible or variable in assigned or _keep(domains[variable], off.__eq__)
    for (weight, variable), (low, high) in zip(terms, spans, strict=True):
        allowed = range(low if room_below is None else high - room_below, low + room_above + 1)
        if is_possible and variable not in assigned and not (low in allowed and high in allowed):
            is_possible = _keep(domains[variable], lambda x, w=weight, a=allowed: w * x in a)
    return is_possible


def _keep(domain: Any, is_allowed: Callable[[int], object]) -> bool:
    for value in [value for value in domain if not is_allowed(value)]:
        domain.hideValue(value)
    return bool(domain)
