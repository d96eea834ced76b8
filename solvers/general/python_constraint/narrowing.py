"""Splits wide variables into digits, because python-constraint keeps each domain as a list."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import combinations

from ....models.core.constraints import (
    AllDifferent,
    Clause,
    Constraint,
    Element,
    Linear,
    Rewriter,
    Table,
)
from ....models.core.lowering import Lowerer
from ....models.core.model import FrozenModel
from ..driver import Assignment

_WIDEST = 256
_BASE = 16


def narrowed(
    model: FrozenModel, tick: Callable[[], None]
) -> tuple[FrozenModel, Callable[[Assignment], Assignment]]:
    """A lowered model with narrow domains, and the way back to the old one's assignments."""
    out = Lowerer(model.domains, (), tick)
    for table in (c for c in model.constraints if isinstance(c, Table)):
        for column, variable in enumerate(table.variables):
            if len(out.domains[variable]) > _WIDEST:
                out.post(Table((variable,), frozenset((row[column],) for row in table.rows)))
    tabled = {v for c in model.constraints if isinstance(c, Table) for v in c.variables}
    wide = [v for v, d in enumerate(out.domains) if isinstance(d, range) and len(d) > _WIDEST]
    digits = {variable: _split(variable, out) for variable in wide if variable not in tabled}

    for constraint in model.constraints:
        is_touched = not digits.keys().isdisjoint(constraint.scope)
        for part in _as_linear(constraint, out) if is_touched else [constraint]:
            if isinstance(part, Linear) and is_touched:
                products = zip(part.weights, part.variables, strict=True)
                terms = [
                    (w * place, d) for w, v in products for place, d in digits.get(v, [(1, v)])
                ]
                out.post_linear(terms, part.relation, part.bound, part.guard)
            else:
                out.post(part)

    def widen(values: Assignment) -> Assignment:
        whole = list(values[: len(model.domains)])
        for variable, terms in digits.items():
            whole[variable] = sum(place * values[digit] for place, digit in terms)
        return whole

    return replace(model, domains=tuple(out.domains), constraints=tuple(out.constraints)), widen


def _split(variable: int, out: Rewriter) -> list[tuple[int, int]]:
    """Pairs of place value and digit. The variable itself stays, fixed at its lowest value."""
    domain = out.domains[variable]
    out.domains[variable] = domain[:1]
    span, place, digits = domain[-1] - domain[0], 1, []
    while place <= span:
        digits.append((place, out.new_variable(range(min(_BASE, span // place + 1)))))
        place *= _BASE
    out.post_linear(digits, "<=", span)
    return [(1, variable), *digits]


def _as_linear(constraint: Constraint, out: Rewriter) -> Iterable[Constraint]:
    match constraint:
        case AllDifferent(variables):
            return (Linear((1, -1), pair, "!=", 0) for pair in combinations(variables, 2))
        case Element(index, items, target):
            picks = tuple(out.new_boolean() for _ in items)
            parts: list[Constraint] = [Clause(picks)]
            for position, (pick, item) in enumerate(zip(picks, items, strict=True)):
                parts.append(Linear((1,), (index,), "==", position, pick))
                parts.append(Linear((1,), (index,), "!=", position, ~pick))
                parts.append(Linear((1, -1), (item, target), "==", 0, pick))
            return parts
    return [constraint]
