"""The operators on plain values. Each is Python's own, once the language's limits allow it."""

from __future__ import annotations

import ast
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from ..parse.limits import HEAVY_STEP, MOST_BITS, StepCounter, TooLarge

# The translator has a table like this one. Sharing it would let one wrong entry pass both sides.
OPERATORS: dict[type, Callable[..., Any]] = {
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
    ast.Not: operator.not_,
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Is: operator.is_,
    ast.IsNot: operator.is_not,
    ast.In: lambda item, items: item in items,
    ast.NotIn: lambda item, items: item not in items,
}


def number(value: Any) -> int | Fraction:
    if not isinstance(value, (int, Fraction)):
        raise TypeError("expected a number")
    return value


def arithmetic(op: ast.operator, left: Any, right: Any, steps: StepCounter) -> Any:
    if isinstance(op, ast.Pow):
        return _power(left, right)
    if isinstance(left, (tuple, str)) or isinstance(right, (tuple, str)):
        if not isinstance(op, (ast.Add, ast.Mult)):
            raise TypeError("expected a number")
        steps.spend(_joined_length(op, left, right))
        return OPERATORS[type(op)](left, right)
    result = OPERATORS[type(op)](number(left), number(right))
    if result.numerator.bit_length() > MOST_BITS:
        raise TooLarge("this number is too large")
    return result


def compare(op: ast.cmpop, left: Any, right: Any, steps: StepCounter) -> bool:
    if isinstance(op, (ast.In, ast.NotIn)):
        steps.spend(len(right))
        for item in right if isinstance(left, tuple) else ():
            _spend_on_comparing(left, item, steps)
    elif isinstance(left, tuple):
        _spend_on_comparing(left, right, steps)
    return OPERATORS[type(op)](left, right)


def _power(base: Any, exponent: Any) -> int:
    if not isinstance(base, int) or not isinstance(exponent, int) or exponent < 0:
        raise ValueError("this power is not a whole number")
    if exponent * (base.bit_length() - 1) > MOST_BITS:
        raise TooLarge("this power is too large")
    return base**exponent


def _joined_length(op: ast.operator, left: Any, right: Any) -> int:
    """The work of `list + list`, `list * times` or `times * list`."""
    if isinstance(op, ast.Add):
        return len(left) + len(right)
    items, times = (left, right) if isinstance(left, tuple | str) else (right, left)
    return max(len(items), 1) * abs(operator.index(times))


def _spend_on_comparing(left: Any, right: Any, steps: StepCounter) -> None:
    """Lists that share their parts can be far longer to compare than they were to build."""
    if isinstance(left, tuple) and isinstance(right, tuple):
        steps.spend(HEAVY_STEP * min(len(left), len(right)))
        for a, b in zip(left, right, strict=False):
            _spend_on_comparing(a, b, steps)
