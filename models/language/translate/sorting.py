"""Translates `sorted`."""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence
from itertools import combinations
from typing import Any

from ...core import expressions as core
from ...core.expressions import Expr, Value, all_of, negation
from ...errors import InputError
from .lists import arranged, prefix
from .operators import compare
from .values import Fails, Translation, constant, is_plain, masked, members


def sorted_(
    state: Translation, items: Any, *, key: Callable[[Any], Any] | None = None, reverse: Any = False
) -> Any:
    found = list(members(items))
    present = [condition for condition, _ in found]
    values = [masked(condition, item, state) for condition, item in found]
    keys = [_key(key, *pair, state) for pair in zip(present, values, strict=True)]
    sign, length = -1 if constant(reverse) else 1, core.total(present)
    if all(condition is True for condition in present) and is_plain(tuple(keys), state):
        try:
            order = sorted(range(len(keys)), key=keys.__getitem__, reverse=sign < 0)
        except TypeError:
            raise Fails("sorted() needs items that can be compared with each other") from None
        return tuple(values[i] for i in order)
    if key is None and values and all(isinstance(value, int | Expr) for value in values):
        signed = [sign * value for value in values]
        lows, highs = zip(*map(core.bounds, signed), strict=True)
        if max(highs) - min(lows) <= 4 * len(values):
            rising = _by_counting(signed, present, range(min(lows), max(highs)), state)
            return prefix(length, [sign * value for value in rising])
    return prefix(length, arranged(values, present, _ranks(keys, present, sign, state), state))


def _key(key: Callable[[Any], Any] | None, present: Value, item: Any, state: Translation) -> Any:
    with state.branch(present):
        return item if key is None else masked(present, key(item), state)


def _by_counting(
    values: Sequence[Value], present: Sequence[Value], bars: range, state: Translation
) -> list[Value]:
    """The item at a place passes a bar when the items that do not are too few to reach there."""
    state.spend(len(values) ** 2 * len(bars) // 8)
    pairs = list(zip(present, values, strict=True))
    counts = [core.total(all_of((c, value <= bar)) for c, value in pairs) for bar in bars]
    return [bars.start + core.total(n <= place for n in counts) for place in range(len(values))]


def _ranks(
    keys: Sequence[Any], present: Sequence[Value], sign: int, state: Translation
) -> list[Value]:
    """How many items come before each. Equal ones keep their order."""
    state.spend(len(keys) ** 2)
    before: list[list[Value]] = [[] for _ in keys]
    obligations = len(state.obligations)
    for i, j in combinations(range(len(keys)), 2):
        with state.branch(present[i], present[j]):
            swapped = compare(ast.Gt() if sign > 0 else ast.Lt(), keys[i], keys[j], state)
        before[i].append(all_of((present[j], swapped)))
        before[j].append(all_of((present[i], negation(swapped))))
    if len(state.obligations) > obligations:
        raise InputError("sorted() needs items that can always be compared with each other")
    return [core.total(each) for each in before]
