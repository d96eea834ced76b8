"""The functions that every rule may call, on a model's variables.

To add one, give it an entry in `FUNCTIONS` here and another in `evaluate/functions.py`.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import combinations
from typing import Any

from ...core import expressions as core
from ...core.constraints import AllDifferent
from ...core.expressions import Expr, Value, all_of, any_of, if_else, negation
from ...errors import InputError
from .globals import GLOBALS
from .scaled import over_one_denominator, scaled
from .values import (
    Translation,
    VariableList,
    collect,
    constant,
    members,
    number,
    sequence,
    whole,
)


def _all(state: Translation, items: Any) -> Value:
    return _until(state, items, decisive=False)


def _any(state: Translation, items: Any) -> Value:
    return _until(state, items, decisive=True)


def _until(state: Translation, items: Any, *, decisive: bool) -> Value:
    """Python stops at the first item that decides, so later ones cannot make it raise."""
    parts: list[Value] = []
    with state.branch() as guards:
        for present, item in members(items):
            holds = state.test(item, expects_condition=True)
            part = all_of((present, holds)) if decisive else any_of((negation(present), holds))
            parts.append(part)
            if part is decisive:
                break
            guards.append(negation(part) if decisive else part)
    return any_of(parts) if decisive else all_of(parts)


def _sum(state: Translation, items: Any, start: Any = 0) -> Any:
    found = [(True, start), *members(items)]
    values, denominator = over_one_denominator(number(item) for _, item in found)
    terms = [
        present * value if isinstance(value, int) else if_else(present, value, 0)
        for (present, _), value in zip(found, values, strict=True)
    ]
    return scaled(core.total(terms), denominator)


def _extreme(state: Translation, args: tuple[Any, ...], sign: int) -> Any:
    found = list(members(args[0] if len(args) == 1 else args))
    state.require(any_of(present for present, _ in found), "it takes min or max of an empty list")
    if not found:
        return 0
    values, denominator = over_one_denominator(number(item) for _, item in found)
    signed = [sign * value for value in values]
    floor = min(core.bounds(value)[0] for value in signed)
    options = [if_else(c, value, floor) for (c, _), value in zip(found, signed, strict=True)]
    return scaled(sign * core.maximum(options), denominator)


def _max(state: Translation, first: Any, *others: Any) -> Any:
    return _extreme(state, (first, *others), 1)


def _min(state: Translation, first: Any, *others: Any) -> Any:
    return _extreme(state, (first, *others), -1)


def _abs(state: Translation, value: Any) -> Any:
    [numerator], denominator = over_one_denominator([number(value)])
    return scaled(abs(numerator), denominator)


def _len(state: Translation, items: Any) -> Value:
    return core.total(present for present, _ in members(items))


def _range(state: Translation, first: Any, last: Any = None, step: Any = 1) -> Any:
    start, stop = (0, whole(first)) if last is None else (whole(first), whole(last))
    if constant(step) == 0:
        raise InputError("range() cannot step by 0")
    if step != 1 and (isinstance(start, Expr) or isinstance(stop, Expr)):
        raise InputError("range() with a step needs constant ends")
    low, high = core.bounds(start)[0], core.bounds(stop)[1]
    state.spend(max((high - low) // step, 0))
    if isinstance(start, int) and isinstance(stop, int):
        return tuple(range(start, stop, step))
    return collect((all_of((start <= i, i < stop)), i) for i in range(low, high))


def _zip(state: Translation, *lists: Any) -> Any:
    return tuple(zip(*map(sequence, lists), strict=False))


def _enumerate(state: Translation, items: Any, start: Any = 0) -> Any:
    return tuple(enumerate(sequence(items), constant(start)))


def _distinct(state: Translation, first: Any, *others: Any) -> Value:
    items = (first, *others) if others else first
    if not isinstance(items, VariableList):
        return AllDifferent.of(map(whole, sequence(items)))
    state.spend(len(items.members) ** 2 // 2)
    return all_of(
        any_of((negation(has_a), negation(has_b), whole(a) != whole(b)))
        for (has_a, a), (has_b, b) in combinations(items.members, 2)
    )


def _windows(state: Translation, items: Any, width: Any) -> Any:
    if constant(width) < 1:
        raise InputError("windows() needs a width of at least 1")
    starts = range(len(sequence(items)) - width + 1)
    state.spend(len(starts) * width)
    return tuple(items[start : start + width] for start in starts)


FUNCTIONS: dict[str, Callable[..., Any]] = {
    **GLOBALS,
    "abs": _abs,
    "all": _all,
    "any": _any,
    "distinct": _distinct,
    "enumerate": _enumerate,
    "len": _len,
    "max": _max,
    "min": _min,
    "range": _range,
    "sum": _sum,
    "windows": _windows,
    "zip": _zip,
}
