"""The values that rules compute with, and what the operators do to them.

A value is a number (plain, `Expr` or `Scaled`), a text, a tuple, or a `VariableList`. Each operator
builds the expression that means the same as Python's.
"""

from __future__ import annotations

import ast
import operator
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from ...core import expressions as core
from ...core.expressions import Expr, Value, all_of, any_of, if_else, negation
from ...errors import InputError, brief
from ..parse.limits import HEAVY_STEP, MOST_BITS, StepCounter, TooLarge
from .scaled import Scaled, over_one_denominator, scaled


class Breaks(Exception):
    """Python would raise here whatever the variables are, which breaks the rule."""


@dataclass(frozen=True)
class VariableList:
    """A list whose members depend on variables: each value is in it where its condition holds."""

    members: tuple[tuple[Value, Any], ...]


@dataclass(frozen=True)
class RunList(VariableList):
    """The lengths of a line's runs. `equals` compares them with a list, as one constraint."""

    equals: Callable[[tuple[Any, ...]], Value]


class Translation(StepCounter):
    """The state of translating one rule."""

    def __init__(self) -> None:
        super().__init__()
        # What must be true of the variables for Python to have got this far.
        self.guards: list[Value] = []
        # What must be true of them for Python not to raise.
        self.obligations: list[Value] = []
        # Something legal in the rule that its author is unlikely to have meant.
        self.slip: str | None = None

    def test(self, value: Any, *, expects_condition: bool = False) -> Value:
        """The value's truth. Testing a list asks if it is empty, which is seldom what is meant."""
        if isinstance(value, tuple | VariableList):
            is_constant = isinstance(value, tuple) and bool(value)
            if (is_constant and expects_condition) or _has_conditions(value):
                self.slip = (
                    "a list is always true unless it is empty, whatever it holds; "
                    "put it in all(...) or any(...)"
                )
        elif isinstance(value, str) and value and expects_condition:
            self.slip = f"{describe(value)} is always true"
        return truth(value)

    @contextmanager
    def branch(self, *conditions: Value) -> Iterator[list[Value]]:
        """Evaluate only where the conditions hold; the block may add more to the list."""
        depth = len(self.guards)
        self.guards.extend(conditions)
        try:
            yield self.guards
        finally:
            del self.guards[depth:]

    def require(self, condition: Value, otherwise: str) -> None:
        """Record that Python would raise here unless the condition holds."""
        if isinstance(condition, Expr) or not condition:
            self.spend(len(self.guards))
            obligation = any_of((*map(negation, self.guards), condition))
            if obligation is False:
                raise Breaks(otherwise)
            self.obligations.append(obligation)


def describe(value: Any) -> str:
    if isinstance(value, str):
        return f"the text {brief(value)}"
    if isinstance(value, VariableList):
        return "a list whose length depends on variables"
    if isinstance(value, Scaled):
        return "a decimal"
    if isinstance(value, Expr):
        return "a variable"
    return (
        "a list" if isinstance(value, tuple) else "a function" if callable(value) else brief(value)
    )


def whole(value: Any) -> Value:
    if isinstance(value, int | Expr):
        return value
    raise InputError(f"expected a whole number, not {describe(value)}")


def number(value: Any) -> Value | Scaled:
    return value if isinstance(value, Scaled) else whole(value)


def constant(value: Any) -> int:
    if isinstance(value, int):
        return value
    raise InputError(f"expected a constant whole number, not {describe(value)}")


def sequence(value: Any) -> tuple[Any, ...]:
    if isinstance(value, tuple):
        return value
    raise InputError(f"expected a list, not {describe(value)}")


def members(value: Any) -> Iterable[tuple[Value, Any]]:
    """Gives each member of a list as a pair: the condition that it is there, and its value."""
    if isinstance(value, VariableList):
        return value.members
    return value if isinstance(value, Iterator) else [(True, item) for item in sequence(value)]


def collect(found: Iterable[tuple[Value, Any]]) -> tuple[Any, ...] | VariableList:
    kept = tuple(member for member in found if member[0] is not False)
    if any(isinstance(condition, Expr) for condition, _ in kept):
        return VariableList(kept)
    return tuple(item for _, item in kept)


def truth(value: Any) -> Value:
    if isinstance(value, Expr):
        return value if core.is_condition(value) else value != 0
    if isinstance(value, VariableList):
        return any_of(condition for condition, _ in value.members)
    if isinstance(value, Scaled):
        return truth(value.numerator)
    if callable(value):
        raise InputError("a function needs its arguments in brackets")
    return bool(value)


def _has_conditions(value: Any) -> bool:
    """Whether the list's first item, or that item's first, is the result of a comparison."""
    while isinstance(value, tuple | VariableList):
        value = next(
            (item for _, item in members(value[:1] if isinstance(value, tuple) else value)), None
        )
    return isinstance(value, bool) or (isinstance(value, core.Call) and core.is_condition(value))


def choose(condition: Value, then: Any, otherwise: Any, state: Translation) -> Any:
    if isinstance(then, tuple) and isinstance(otherwise, tuple) and len(then) == len(otherwise):
        state.spend(HEAVY_STEP * len(then))
        return tuple(choose(condition, a, b, state) for a, b in zip(then, otherwise, strict=True))
    if isinstance(then, tuple | VariableList) and isinstance(otherwise, tuple | VariableList):
        state.spend(sum(1 for side in (then, otherwise) for _ in members(side)))
        sides = ((condition, then), (negation(condition), otherwise))
        return collect((all_of((on, c)), item) for on, side in sides for c, item in members(side))
    branches, denominator = over_one_denominator((number(then), number(otherwise)))
    return scaled(if_else(condition, *branches), denominator)


def arithmetic(op: ast.operator, left: Any, right: Any, state: Translation) -> Any:
    if isinstance(left, int | Expr) and isinstance(right, int | Expr):
        return _whole_arithmetic(op, left, right, state)
    if isinstance(op, ast.Add) and isinstance(left, tuple | VariableList):
        state.spend(len(joined := [*members(left), *members(right)]))
        return collect(joined)
    if isinstance(op, ast.Mult) and (isinstance(left, tuple) or isinstance(right, tuple)):
        items, times = (left, right) if isinstance(left, tuple) else (right, left)
        state.spend(max(len(items), 1) * abs(constant(times)))
        return sequence(items) * constant(times)
    (a, b), denominator = over_one_denominator((number(left), number(right)))
    if isinstance(op, ast.Pow):
        raise InputError("a power takes whole numbers")
    power = {ast.Mult: 2, ast.FloorDiv: 0}.get(type(op), 1)
    return scaled(_whole_arithmetic(op, a, b, state), denominator**power)


_ARITHMETIC: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}


def _whole_arithmetic(op: ast.operator, left: Value, right: Value, state: Translation) -> Value:
    if isinstance(op, ast.Pow):
        return _power(left, right)
    if isinstance(op, ast.FloorDiv | ast.Mod):
        low, high = core.bounds(right)
        state.require(low > 0 or high < 0 or right != 0, "it divides by zero")
        if low == high == 0:
            return 0
    result = _ARITHMETIC[type(op)](left, right)
    if isinstance(result, int) and result.bit_length() > MOST_BITS:
        raise TooLarge("this number is too large")
    return result


def _power(base: Value, exponent: Value) -> Value:
    low, high = core.bounds(exponent)
    if low < 0:
        raise InputError("a negative exponent does not give a whole number")
    bits = max(map(abs, core.bounds(base))).bit_length() - 1
    if high * max(bits, isinstance(exponent, Expr)) > MOST_BITS:
        raise TooLarge("this power is too large")
    return core.element([base**power for power in range(low, high + 1)], exponent - low)


_COMPARISON: dict[type, Callable[[Any, Any], Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_EQUALITIES = (ast.Eq, ast.NotEq)


def compare(op: ast.cmpop, left: Any, right: Any, state: Translation) -> Value:
    if isinstance(op, ast.In | ast.NotIn):
        state.spend(len(options := list(members(right))))
        found = any_of(all_of((c, compare(ast.Eq(), left, item, state))) for c, item in options)
        return found if isinstance(op, ast.In) else negation(found)
    if isinstance(left, int | Expr) and isinstance(right, int | Expr):
        return _COMPARISON[type(op)](left, right)
    if isinstance(left, str) and isinstance(right, str):
        return _COMPARISON[type(op)](left, right)
    for runs, other in ((left, right), (right, left)):
        if isinstance(runs, RunList) and isinstance(other, tuple) and type(op) in _EQUALITIES:
            return runs.equals(other) if isinstance(op, ast.Eq) else negation(runs.equals(other))
    if isinstance(left, tuple | VariableList) and isinstance(right, tuple | VariableList):
        return _compare_lists(op, sequence(left), sequence(right), state)
    # Python would call a text unequal to a number, and so hide a misspelt cell.
    return _COMPARISON[type(op)](*over_one_denominator((number(left), number(right)))[0])


def _compare_lists(
    op: ast.cmpop, left: tuple[Any, ...], right: tuple[Any, ...], state: Translation
) -> Value:
    pairs = list(zip(left, right, strict=False))
    state.spend(HEAVY_STEP * len(pairs))
    same = [compare(ast.Eq(), a, b, state) for a, b in pairs]
    if isinstance(op, ast.Eq | ast.NotEq):
        equal = len(left) == len(right) and all_of(same)
        return equal if isinstance(op, ast.Eq) else negation(equal)
    state.spend(len(pairs) ** 2 // 2)
    strictly = ast.Lt() if isinstance(op, ast.Lt | ast.LtE) else ast.Gt()
    decided = [all_of((*same[:i], compare(strictly, *p, state))) for i, p in enumerate(pairs)]
    return any_of((*decided, all_of((*same, compare(op, len(left), len(right), state)))))


def subscript(items: tuple[Any, ...], index: Value, state: Translation) -> Any:
    """Translates `items[index]`, where a negative index counts from the end."""
    size = len(items)
    if not isinstance(index, Expr):
        if not -size <= index < size:
            raise InputError(f"index {index} is outside a list of {size}")
        return items[index]
    state.spend(size)
    inside = (index.low >= -size or index >= -size, index.high < size or index < size)
    state.require(all_of(inside), "an index is out of range")
    if items and all(isinstance(item, tuple) and len(item) == len(items[0]) for item in items):
        return tuple(subscript(column, index, state) for column in zip(*items, strict=True))
    if index.low < 0:
        return core.element(map(whole, items * 2), index + size)
    return core.element(map(whole, items), index)


def sliced(items: tuple[Any, ...], start: Any, stop: Any, step: Any, state: Translation) -> Any:
    """Translates `items[start:stop:step]`."""
    state.spend(len(items))
    if not isinstance(start, Expr) and not isinstance(stop, Expr):
        if step is not None and constant(step) == 0:
            raise InputError("a slice's step cannot be 0")
        return items[slice(*(end if end is None else constant(end) for end in (start, stop, step)))]
    if step is not None:
        raise InputError("a slice with a step needs constant ends")

    def from_the_front(end: Any, default: int) -> Value:
        end = default if end is None else whole(end)
        return end if core.bounds(end)[0] >= 0 else if_else(end < 0, end + len(items), end)

    first, last = from_the_front(start, 0), from_the_front(stop, len(items))
    return collect((all_of((first <= i, i < last)), item) for i, item in enumerate(items))
