"""The functions that every rule may call, on a model's variables.

To add one, give it an entry in `FUNCTIONS` here and another in `evaluate/functions.py`.
"""

from __future__ import annotations

import ast
from collections.abc import Callable
from itertools import chain, combinations
from typing import Any

from ...core import expressions as core
from ...core.constraints import AllDifferent
from ...core.expressions import Expr, Value, all_of, any_of, if_else, negation
from ...errors import InputError
from .folding import accumulate, reduce
from .globals import GLOBALS
from .lists import prefix, spread
from .operators import compare
from .scaled import over_one_denominator, scaled
from .sorting import sorted_
from .values import (
    OneOf,
    Translation,
    Word,
    by_cases,
    collect,
    constant,
    describe,
    is_plain,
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
            if present is True:
                part = holds
            else:
                part = all_of((present, holds)) if decisive else any_of((negation(present), holds))
            parts.append(part)
            if part is decisive:
                break
            guards.append(negation(part) if decisive else part)
    return any_of(parts) if decisive else all_of(parts)


def _sum(state: Translation, items: Any, start: Any = 0) -> Any:
    if isinstance(items, tuple) and all(isinstance(x, (int, Expr)) for x in (start, *items)):
        return core.total((start, *items))
    found = [(True, start), *members(items)]
    values, denominator = over_one_denominator(number(item) for _, item in found)
    terms = [
        present * value if isinstance(value, int) else if_else(present, value, 0)
        for (present, _), value in zip(found, values, strict=True)
    ]
    return scaled(core.total(terms), denominator)


def _extreme(state: Translation, args: tuple[Any, ...], sign: int, default: Any) -> Any:
    found = list(members(args[0] if len(args) == 1 else args))
    if default is not ... and len(args) > 1:
        raise InputError("a default goes with one list, not with several numbers")
    if default is not ... and (is_empty := negation(any_of(c for c, _ in found))) is not False:
        found.append((is_empty, default))
    state.require(any_of(present for present, _ in found), "it takes min or max of an empty list")
    if not found:
        return 0
    values, denominator = over_one_denominator(number(item) for _, item in found)
    signed = [sign * value for value in values]
    floor = min(core.bounds(value)[0] for value in signed)
    options = [if_else(c, value, floor) for (c, _), value in zip(found, signed, strict=True)]
    return scaled(sign * core.maximum(options), denominator)


def _max(state: Translation, first: Any, *others: Any, default: Any = ...) -> Any:
    return _extreme(state, (first, *others), 1, default)


def _min(state: Translation, first: Any, *others: Any, default: Any = ...) -> Any:
    return _extreme(state, (first, *others), -1, default)


def _abs(state: Translation, value: Any) -> Any:
    [numerator], denominator = over_one_denominator([number(value)])
    return scaled(abs(numerator), denominator)


def _len(state: Translation, items: Any) -> Value:
    return core.total(present for present, _ in members(items))


def _range(state: Translation, first: Any, last: Any = ..., step: Any = 1) -> Any:
    start, stop = (0, whole(first)) if last is ... else (whole(first), whole(last))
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
    if not lists:
        return ()
    lengths, columns = zip(*(spread(items, state) for items in lists), strict=True)
    distinct = list({id(length): length for length in lengths}.values())
    length = distinct[0] if len(distinct) == 1 else core.minimum(distinct)
    return prefix(length, tuple(zip(*columns, strict=False)))


def _enumerate(state: Translation, items: Any, start: Any = 0) -> Any:
    length, placed = spread(items, state)
    return prefix(length, tuple(enumerate(placed, constant(start))))


def _distinct(state: Translation, first: Any, *others: Any) -> Value:
    items = (first, *others) if others else first
    if isinstance(items, tuple) and all(isinstance(item, int | Expr) for item in items):
        return AllDifferent.of(items)
    found = list(members(items))
    for _, item in found:
        if isinstance(item, Word | dict) or callable(item):
            raise InputError(f"expected a whole number, not {describe(item)}")
    state.spend(len(found) ** 2 // 2)
    return all_of(
        any_of((negation(has_a), negation(has_b), compare(ast.NotEq(), a, b, state)))
        for (has_a, a), (has_b, b) in combinations(found, 2)
    )


def _by_label(state: Translation, labels: Any, grid: Any) -> dict[Any, tuple[Any, ...]]:
    """For each label in a grid of constants, the items at the same places in another grid."""
    label_rows, rows = (tuple(map(sequence, sequence(each))) for each in (labels, grid))
    if list(map(len, label_rows)) != list(map(len, rows)):
        raise InputError("by_label() needs two grids of one shape")
    if not is_plain(label_rows, state):
        raise InputError("by_label() needs labels that are constants")
    regions: dict[Any, tuple[Any, ...]] = {}
    for label, item in zip(chain(*label_rows), chain(*rows), strict=True):
        regions[label] = (*regions.get(label, ()), item)
    return {label: items for label, items in regions.items() if label is not None}


def _windows(state: Translation, items: Any, width: Any) -> Any:
    if constant(width) < 1:
        raise InputError("windows() needs a width of at least 1")
    if isinstance(items, OneOf):
        return by_cases(lambda option: _windows(state, option, width), [items], state)
    length, placed = (len(items), items) if isinstance(items, str) else spread(items, state)
    starts = range(len(placed) - width + 1)
    state.spend(len(starts) * width)
    return prefix(length - width + 1, [placed[start : start + width] for start in starts])


FUNCTIONS: dict[str, Callable[..., Any]] = {
    **GLOBALS,
    "abs": _abs,
    "accumulate": accumulate,
    "all": _all,
    "any": _any,
    "by_label": _by_label,
    "distinct": _distinct,
    "enumerate": _enumerate,
    "len": _len,
    "max": _max,
    "min": _min,
    "range": _range,
    "reduce": reduce,
    "sorted": sorted_,
    "sum": _sum,
    "windows": _windows,
    "zip": _zip,
}
