"""Compares two models on the same variables, constraint by constraint."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import replace

from ...models.core.constraints import Constraint, Formula, Table
from ...models.core.constraints.formula import defined
from ...models.core.constraints.globals import Bundle, Item
from ...models.core.expressions import (
    Call,
    Expr,
    Op,
    Sum,
    Value,
    Var,
    all_of,
    any_of,
    negation,
    variables_of,
)
from ...models.core.model import FrozenModel


def beyond(model: FrozenModel, other: FrozenModel) -> FrozenModel | None:
    """The model's assignments that the other does not allow, or None if that cannot be said.

    They break a constraint that only the other has.
    """
    if (model.domains, model.answer) != (other.domains, other.answer):
        return None
    forms = _Forms()
    shared = set(map(forms.of, _conjuncts(model)))
    breaches = [_breach(each, model) for each in _conjuncts(other) if forms.of(each) not in shared]
    if any(each is None for each in breaches):
        return None
    some = any_of(each for each in breaches if each is not None)
    broken = Formula(some, tuple(each.index for each in variables_of(some)))
    if some is False:  # nothing is left, and it need not be posted to show that
        return replace(model, constraints=(broken,), labels=(None,))
    return replace(model, constraints=(*model.constraints, broken), labels=(*model.labels, None))


def _conjuncts(model: FrozenModel) -> Iterator[Constraint | Value]:
    for constraint in model.constraints:
        if type(constraint) is not Formula:
            yield constraint
        elif isinstance(whole := constraint.condition, Call) and whole.op is Op.AND:
            yield from whole.args
        else:
            yield whole


def _breach(conjunct: Constraint | Value, model: FrozenModel) -> Value | None:
    """The condition that the conjunct does not hold."""
    if type(conjunct) is Table:
        ranges = ((index, model.domains[index]) for index in conjunct.variables)
        columns = [Var(index, each[0], each[-1], "", None) for index, each in ranges]
        return all_of(
            any_of(column != value for column, value in zip(columns, row, strict=True))
            for row in conjunct.rows
        )
    if isinstance(conjunct, Constraint):
        return None
    return any_of((negation(defined(conjunct)), negation(conjunct)))


class _Forms:
    """Numbers expressions by their form, since `==` on them builds another expression."""

    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}
        self._known: dict[int, int] = {}

    def of(self, part: Constraint | Value) -> Hashable:
        if not isinstance(part, Expr):
            return (part,)
        if id(part) not in self._known:
            form = (type(part), _head(part), *map(self.of, part.children))
            self._known[id(part)] = self._numbers.setdefault(form, len(self._numbers))
        return self._known[id(part)]


def _head(part: Expr) -> Hashable:
    """All that there is to an expression but its children. An unknown kind equals only itself."""
    match part:
        case Var():
            return part.index
        case Sum():
            return part.weights, part.constant
        case Call():
            return part.op
        case Item():
            return part.place
        case Bundle():
            return part.function
    return id(part)
