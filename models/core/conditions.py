"""The conditions that users build. Each is an expression even when its value is known.

On Python's own truth values `~True` is -2, which counts as true, so a negated condition over an
empty list would be dropped without a word.
"""

from __future__ import annotations

from collections.abc import Iterable

from . import expressions
from .constraints import AllDifferent
from .expressions import Call, Expr, Op, Value


def all_of(conditions: Iterable[Value]) -> Expr:
    """True when every condition is."""
    return as_condition(expressions.all_of(conditions))


def any_of(conditions: Iterable[Value]) -> Expr:
    """True when some condition is."""
    return as_condition(expressions.any_of(conditions))


def all_different(values: Iterable[Value]) -> Expr:
    """True when no two of the values are equal."""
    return as_condition(AllDifferent.of(values))


def as_condition(truth: Value) -> Expr:
    """The truth value as an expression, even if it is known."""
    return truth if isinstance(truth, Expr) else Call(Op.UNEQUAL, (int(truth),), 0, 1)
