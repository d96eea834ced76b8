"""Runs a rule that is written as a Python function, to model it or to check a solution.

Such a rule calls the modelling layer's functions, such as `total` and `all_different`, so the two
sides cannot help sharing those. A check uses no `Model` and no lowering.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from types import SimpleNamespace
from typing import Any

from ..core.expressions import Expr, Var
from ..errors import InputError
from .parse.definitions import Names

_NO_VALUE = (ZeroDivisionError, IndexError)


class Constant(int):
    """A name's value that is the same for every solution, such as the size of a board."""


def requirements(function: Callable[..., Any], names: Names) -> Any:
    """What the function returns or yields when it is given these names."""
    returned = function(SimpleNamespace(**names))
    if returned is None:
        raise InputError(f"the rule {function.__name__!r} must return or yield its constraints")
    return returned


def holds(function: Callable[..., Any], names: Names, constants: Names) -> bool:
    """Whether the rule is true of a solution's plain values."""
    values: list[Any] = []

    def wrapped(value: Any) -> Any:
        if isinstance(value, int | Fraction) and not isinstance(value, Constant):
            return _Known(value, values)
        if isinstance(value, tuple):
            return tuple(map(wrapped, value))
        return (lambda *args: call(value, args)) if callable(value) else value

    def call(named: Callable[..., Any], args: Sequence[Any]) -> Any:
        try:
            return wrapped(named(*map(plain, args)))
        except (InputError, *_NO_VALUE):
            return _Undefined(0, 1)

    def plain(value: Any) -> Any:
        if isinstance(value, list | tuple):
            return tuple(map(plain, value))
        return value.evaluate(values) if isinstance(value, Expr) else value

    def is_true(requirement: Any) -> bool:
        if isinstance(requirement, Expr):
            try:
                return bool(requirement.evaluate(values))
            except _NO_VALUE:
                return False
        if isinstance(requirement, Iterable):
            return all(map(is_true, requirement))
        return bool(requirement) if isinstance(requirement, int) else requirement.holds(values)

    known = {name: wrapped(each) for name, each in names.items()}
    return is_true(requirements(function, {**known, **constants}))


def _at_once(work: Callable[..., Any], method: str) -> Callable[..., Any]:
    """An operator that is Python's own where its operands are known, and `Expr`'s elsewhere."""

    def apply(self: _Known, *others: Any) -> Any:
        plain = [other.value if isinstance(other, _Known) else other for other in others]
        if any(isinstance(other, Expr) for other in plain):
            return getattr(Expr, method)(self, *others)
        try:
            return _Known(work(self.value, *plain), self.values)
        except ZeroDivisionError:
            return _Undefined(0, 1)

    return apply


class _Known(Var):
    """A solution's number in the guise of a variable, since on plain numbers `~True` is true."""

    def __init__(self, value: Any, values: list[Any]) -> None:
        super().__init__(len(values), value, value, str(value), None)
        self.value, self.values = value, values
        values.append(value)

    __add__ = __radd__ = _at_once(operator.add, "__add__")
    __mul__ = __rmul__ = _at_once(operator.mul, "__mul__")
    __sub__ = _at_once(operator.sub, "__sub__")
    __rsub__ = _at_once(lambda a, b: b - a, "__rsub__")
    __floordiv__ = _at_once(operator.floordiv, "__floordiv__")
    __rfloordiv__ = _at_once(lambda a, b: b // a, "__rfloordiv__")
    __mod__ = _at_once(operator.mod, "__mod__")
    __rmod__ = _at_once(lambda a, b: b % a, "__rmod__")
    __pow__ = _at_once(operator.pow, "__pow__")
    __neg__ = _at_once(operator.neg, "__neg__")
    __abs__ = _at_once(abs, "__abs__")
    __eq__ = _at_once(operator.eq, "__eq__")
    __ne__ = _at_once(operator.ne, "__ne__")
    __lt__ = _at_once(operator.lt, "__lt__")
    __le__ = _at_once(operator.le, "__le__")
    __gt__ = _at_once(operator.gt, "__gt__")
    __ge__ = _at_once(operator.ge, "__ge__")
    __and__ = _at_once(operator.and_, "__and__")
    __or__ = _at_once(operator.or_, "__or__")
    __invert__ = _at_once(operator.not_, "__invert__")
    implies = _at_once(lambda a, b: not a or bool(b), "implies")


class _Undefined(Expr):
    """A number or a list that has no value. It breaks the rule only in a branch that is taken."""

    def evaluate(self, values: Sequence[int]) -> int:
        raise IndexError("this has no value")

    def __getitem__(self, index: object) -> _Undefined:
        return self

    def __iter__(self) -> Iterator[Expr]:
        yield self
