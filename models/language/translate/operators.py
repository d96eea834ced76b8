"""What the operators do to values. Each builds the expression that means the same as Python's."""

from __future__ import annotations

import ast
import operator
from collections.abc import Callable
from itertools import chain
from typing import Any

from ...core import expressions as core
from ...core.expressions import Expr, Value, all_of, any_of, if_else, negation
from ...core.functions import lex_less
from ...errors import InputError, brief
from ..parse.limits import HEAVY_STEP, MOST_BITS, TooLarge
from .lists import prefix, spread
from .lookup import membership
from .scaled import Scaled, over_one_denominator, scaled
from .values import (
    Fails,
    OneOf,
    RunList,
    Translation,
    VariableList,
    Word,
    by_cases,
    collect,
    constant,
    describe,
    is_plain,
    members,
    number,
    pick,
    sequence,
    whole,
)

_WHOLE = (int, Expr)
_ATOMS = frozenset({int, str, type(None)})
_EQUAL, _UNEQUAL = ast.Eq(), ast.NotEq()


def arithmetic(op: ast.operator, left: Any, right: Any, state: Translation) -> Any:
    if isinstance(left, _WHOLE) and isinstance(right, _WHOLE):
        return _whole_arithmetic(op, left, right, state)
    if isinstance(op, ast.Add) and isinstance(left, tuple) and isinstance(right, tuple):
        state.spend(len(left) + len(right))
        return left + right
    if isinstance(left, OneOf) or isinstance(right, OneOf):
        return by_cases(lambda a, b: arithmetic(op, a, b, state), (left, right), state)
    if isinstance(left, str | None) or isinstance(right, str | None):
        return _text_arithmetic(op, left, right, state)
    if isinstance(op, ast.Add) and isinstance(left, tuple | VariableList):
        if isinstance(right, dict):
            raise InputError("expected a list, not a mapping")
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


def _text_arithmetic(op: ast.operator, left: Any, right: Any, state: Translation) -> str:
    text, other = (left, right) if isinstance(left, str) else (right, left)
    if isinstance(text, str) and isinstance(op, ast.Add) and isinstance(other, str):
        state.spend(len(text) + len(other))
        return left + right
    if isinstance(text, str) and isinstance(op, ast.Mult) and isinstance(other, int | Expr):
        if isinstance(text, Word):
            raise InputError(f"expected a whole number, not {describe(text)}")
        state.spend(max(len(text), 1) * abs(constant(other)))
        return text * constant(other)
    odd = text if isinstance(text, str) else None
    raise Fails(f"expected a whole number, not {describe(odd)}")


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
    if isinstance(op, (ast.FloorDiv, ast.Mod)):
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


def compare(op: ast.cmpop, left: Any, right: Any, state: Translation) -> Value:
    if isinstance(op, (ast.In, ast.NotIn)):
        found = _contains(right, left, state)
        return found if isinstance(op, ast.In) else negation(found)
    if isinstance(op, (ast.Is, ast.IsNot)):  # which only `None` may follow
        op = _EQUAL if isinstance(op, ast.Is) else _UNEQUAL
    if isinstance(left, _WHOLE) and isinstance(right, _WHOLE):
        return _COMPARISON[type(op)](left, right)
    if type(left) in _ATOMS and type(right) in _ATOMS and isinstance(op, (ast.Eq, ast.NotEq)):
        return _COMPARISON[type(op)](left, right)
    if _sorts(left).isdisjoint(_sorts(right)):
        return _compare_unlike(op, left, right, state)
    if isinstance(left, OneOf) or isinstance(right, OneOf):
        return _compare_cases(op, left, right, state)
    if isinstance(left, str) and isinstance(right, str):
        return _COMPARISON[type(op)](left, right)
    if isinstance(left, tuple) and isinstance(right, tuple):
        return _compare_lists(op, left, right, state)
    if isinstance(left, tuple | VariableList):
        return _compare_variable_lists(op, left, right, state)
    if left is None:
        return not _compare_unlike(op, left, right, state)
    return _COMPARISON[type(op)](*over_one_denominator((number(left), number(right)))[0])


def _sorts(value: Any) -> set[type]:
    """The types that the value may have. Values of different types are never equal."""
    if isinstance(value, OneOf):
        return set().union(*map(_sorts, value.options))
    if isinstance(value, int | Expr | Scaled):
        return {int}
    if isinstance(value, tuple | VariableList):
        return {tuple}
    return {str if isinstance(value, str) else type(value)}


def _compare_unlike(op: ast.cmpop, left: Any, right: Any, state: Translation) -> bool:
    cause = f"{describe(left)} can only be compared with its like, not {describe(right)}"
    if not isinstance(op, ast.Eq | ast.NotEq):
        raise Fails(cause)
    # Python would call a text unequal to a number, and so hide a misspelt cell.
    is_slip = any(isinstance(side, Word) or not is_plain(side, state) for side in (left, right))
    if is_slip and not state.cases and left is not None and right is not None:
        raise InputError(cause)
    return isinstance(op, ast.NotEq)


def _compare_cases(op: ast.cmpop, left: Any, right: Any, state: Translation) -> Value:
    if isinstance(op, ast.Eq | ast.NotEq) and isinstance(left, OneOf) and isinstance(right, OneOf):
        options = (*left.options, *right.options)
        if is_plain(options, state):
            codes = {option: code for code, option in enumerate(dict.fromkeys(options))}
            a, b = (pick([codes[o] for o in side.options], side.index) for side in (left, right))
            return _COMPARISON[type(op)](a, b)
    return by_cases(lambda a, b: compare(op, a, b, state), (left, right), state)


def _contains(items: Any, item: Any, state: Translation) -> Value:
    if isinstance(items, OneOf) or (isinstance(items, str) and isinstance(item, OneOf)):
        return by_cases(lambda a, b: _contains(a, b, state), (items, item), state)
    if isinstance(items, str):
        if not isinstance(item, str):
            raise Fails(f"only text can be in {describe(items)}, not {describe(item)}")
        state.spend(len(items))
        return item in items
    if isinstance(items, tuple) and (found := membership(item, items)) is not None:
        state.spend(len(items))
        return found
    state.spend(len(options := list(members(items))))
    return any_of(all_of((c, compare(ast.Eq(), item, option, state))) for c, option in options)


def _compare_lists(
    op: ast.cmpop, left: tuple[Any, ...], right: tuple[Any, ...], state: Translation
) -> Value:
    pairs = list(zip(left, right, strict=False))
    state.spend(HEAVY_STEP * len(pairs))
    if not isinstance(op, ast.Eq | ast.NotEq) and _are_open_numbers([*chain(*pairs)]):
        first, second = (left, right) if isinstance(op, ast.Lt | ast.LtE) else (right, left)
        return lex_less(first, second, or_equal=isinstance(op, ast.LtE | ast.GtE))
    same = [compare(ast.Eq(), a, b, state) for a, b in pairs]
    if isinstance(op, ast.Eq | ast.NotEq):
        equal = len(left) == len(right) and all_of(same)
        return equal if isinstance(op, ast.Eq) else negation(equal)
    return _in_order(op, pairs, same, compare(op, len(left), len(right), state), state)


def _are_open_numbers(items: list[Any]) -> bool:
    """Whether all are whole numbers, and some depend on variables."""
    is_open = any(isinstance(item, Expr) for item in items)
    return is_open and all(isinstance(item, int | Expr) for item in items)


def _compare_variable_lists(op: ast.cmpop, left: Any, right: Any, state: Translation) -> Value:
    for runs, other in ((left, right), (right, left)):
        is_equality = isinstance(op, ast.Eq | ast.NotEq)
        if is_equality and isinstance(runs, RunList) and isinstance(other, tuple):
            return runs.equals(other) if isinstance(op, ast.Eq) else negation(runs.equals(other))
    (length, items), (other_length, others) = spread(left, state), spread(right, state)
    pairs = list(zip(items, others, strict=False))
    state.spend(HEAVY_STEP * len(pairs))
    shortest = core.minimum((length, other_length))
    same = [any_of((shortest <= i, compare(ast.Eq(), *p, state))) for i, p in enumerate(pairs)]
    if isinstance(op, ast.Eq | ast.NotEq):
        equal = all_of((length == other_length, *same))
        return equal if isinstance(op, ast.Eq) else negation(equal)
    return _in_order(op, pairs, same, compare(op, length, other_length, state), state)


def _in_order(
    op: ast.cmpop, pairs: list[tuple[Any, Any]], same: list[Value], tie: Value, state: Translation
) -> Value:
    """The first pair that is not the same decides, or else `tie` does."""
    state.spend(len(pairs) ** 2 // 2)
    decided: list[Value] = []
    for i, pair in enumerate(pairs):
        if same[i] is not True:
            first = all_of((*same[:i], negation(same[i])))
            with state.branch(first):
                decided.append(all_of((first, compare(op, *pair, state))))
        if same[i] is False:
            break
    return any_of((*decided, all_of((*same, tie))))


def subscript(items: Any, index: Any, state: Translation) -> Any:
    """Translates `items[index]`, where a negative index counts from the end."""
    if type(index) is int and isinstance(items, tuple) and 0 <= index < len(items):
        return tuple.__getitem__(items, index)
    if isinstance(items, OneOf) or isinstance(index, OneOf):
        return by_cases(lambda a, b: subscript(a, b, state), (items, index), state)
    if isinstance(items, dict):
        return _look_up(items, index, state)
    if items is None or index is None:
        raise Fails("None cannot be indexed, nor be an index")
    index, (size, options) = whole(index), spread(items, state)
    if not isinstance(index, Expr) and not isinstance(size, Expr):
        if not -size <= index < size:
            raise Fails(f"index {index} is outside a list of {size}")
        return options[index]
    state.spend(len(options))
    (low, high), least = core.bounds(index), core.bounds(size)[0]
    inside = all_of((low >= -least or index >= -size, high < least or index < size))
    state.require(inside, "an index is out of range")
    if not options:
        return 0
    if not isinstance(index, Expr) and index >= 0:
        return options[min(index, len(options) - 1)]
    if isinstance(size, Expr):
        return pick(options, _among(if_else(index < 0, index + size, index), len(options)))
    if low < 0:
        options, index = options * 2, index + size
    if all(isinstance(option, int | Expr) for option in options):
        return core.element(options, index)
    return pick(options, _among(index, len(options)))


def _among(index: Value, count: int) -> Value:
    """The index where it is from 0 to `count - 1`, and the nearer of those elsewhere."""
    if core.bounds(index)[0] < 0:
        index = core.maximum((index, 0))
    return index if core.bounds(index)[1] < count else core.minimum((index, count - 1))


def _look_up(mapping: dict[Any, Any], key: Any, state: Translation) -> Any:
    if is_plain(key, state):
        if key not in mapping:
            raise Fails(f"this mapping has no key {brief(key)}")
        return mapping[key]
    state.spend(len(mapping))
    with state.case():
        hits = [compare(ast.Eq(), key, each, state) for each in mapping]
    state.require(any_of(hits), "a key is missing")
    if not mapping:
        return 0
    return pick([*mapping.values()], core.maximum(i * hit for i, hit in enumerate(hits)))


def sliced(items: Any, start: Any, stop: Any, step: Any, state: Translation) -> Any:
    """Translates `items[start:stop:step]`."""
    if isinstance(items, tuple) and type(start) is type(stop) is int and step is None:
        state.spend(len(items))
        return tuple.__getitem__(items, slice(start, stop))
    if any(isinstance(part, OneOf) for part in (items, start, stop, step)):
        return by_cases(
            lambda *parts: sliced(*parts, state=state), (items, start, stop, step), state
        )
    if isinstance(items, dict | None):
        raise Fails(f"{describe(items)} cannot be sliced")
    if step is not None and constant(step) == 0:
        raise InputError("a slice's step cannot be 0")
    if not any(isinstance(part, Expr | VariableList) for part in (items, start, stop)):
        state.spend(len(sequence(items)))
        return items[slice(*(end if end is None else constant(end) for end in (start, stop, step)))]
    if isinstance(items, str):
        raise InputError("a slice of text needs constant ends")
    if start is None and stop is None and step == -1:
        return collect(reversed([*members(items)]))
    if step is not None and (step < 0 or isinstance(start, Expr) or (start or 0) < 0):
        raise InputError("a slice with a step needs constant ends")
    size, options = spread(items, state)
    state.spend(len(options))

    def from_the_front(end: Any, default: Value) -> Value:
        end = default if end is None else whole(end)
        return end if core.bounds(end)[0] >= 0 else if_else(end < 0, end + size, end)

    first, last = from_the_front(start, 0), from_the_front(stop, size)
    if isinstance(size, Expr) and last is not size:
        last = core.minimum((last, size))
    if isinstance(first, int) and step is None:
        first = max(first, 0)
        return prefix(last - first, options[first:])
    places = range(len(options)) if step is None else range(start or 0, len(options), step)
    return collect((all_of((first <= i, i < last)), options[i]) for i in places)
