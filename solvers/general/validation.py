"""Checks that a lowered model is well formed, before compiled code reads it with no checks."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from ...models.core.constraints import Clause, Linear, Table, variable_of
from ...models.core.model import FrozenModel
from ...models.errors import InputError


def validate(model: FrozenModel) -> None:
    """Raise an `InputError` if the model would send a solver outside its own memory."""
    if fault := next(_faults(model), None):
        raise InputError(f"the model is malformed: {fault}")


def _faults(model: FrozenModel) -> Iterator[str]:
    variables, literals = {*model.answer, *model.order}, set[int]()
    if model.objective:
        variables.add(model.objective.variable)
    for constraint in model.constraints:
        if type(constraint) is Clause:
            literals.update(constraint.literals)
            continue
        variables.update(constraint.scope)
        if type(constraint) is Linear:
            if constraint.guard is not None:
                literals.add(constraint.guard)
            if len(constraint.weights) != len(constraint.variables) or 0 in constraint.weights:
                yield "a sum needs one weight, other than 0, for each of its variables"
        elif type(constraint) is Table and _widths(constraint.rows) - {len(constraint.variables)}:
            yield "a table's rows need one value for each of its variables"
    booleans = set(map(variable_of, literals))
    for variable in (variables | booleans).difference(range(len(model.domains))):
        yield f"it has no variable {variable}"
    if not all(model.domains):
        yield "a variable has no values"
    for variable in booleans:
        if model.domains[variable][0] < 0 or model.domains[variable][-1] > 1:
            yield f"{model.names[variable]} is used as a literal, but is not 0 or 1"


@lru_cache(maxsize=1024)
def _widths(rows: frozenset[tuple[int, ...]]) -> frozenset[int]:
    return frozenset(map(len, rows))
