"""A weighted sum is at most, equal to or unequal to a bound, unless its guard is false.

Data: the bound; the value at which the guard, the last of the scope, is true (`NONE` with no
guard); the weights. Posting has made sure that no sum overflows.
"""

from .....compiled.jit import subroutine
from .. import layout as at
from ..domains import clamp, contains, highest, keep, lowest, remove
from ..pointers import Words, words_at
from . import partial_sums

_BOUND, _GUARD, _WEIGHTS = range(3)


@subroutine
def propagate(m: Words, scope: Words, arity: int, data: Words, kind: int) -> bool:
    count, is_enforced = arity, True
    if data[_GUARD] != at.NONE:
        count -= 1
        guard = m[at.BITS + scope[count]]
        if not guard >> data[_GUARD] & 1:
            return True
        is_enforced = guard != 0b11
    if _enforce(m, scope, count, data, kind, is_enforced):
        return True
    return not is_enforced and keep(m, scope[count], ~(1 << data[_GUARD]))


@subroutine
def _enforce(m: Words, scope: Words, count: int, data: Words, kind: int, narrows: bool) -> bool:
    """Whether the relation can still hold. It removes values only if it `narrows`."""
    weights = words_at(data, _WEIGHTS)
    # How far the sum may rise above its least, and fall below its most.
    rise, fall, rest = data[_BOUND], -data[_BOUND], data[_BOUND]
    open_count = last = previous = signs = widest = 0
    for place in range(count):
        low, high = lowest(m, scope[place]), highest(m, scope[place])
        one_end, other_end = weights[place] * low, weights[place] * high
        rise -= min(one_end, other_end)
        fall += max(one_end, other_end)
        if low == high:
            rest -= one_end
        else:
            open_count, previous, last = open_count + 1, last, place
            signs |= m[at.BITS + scope[place]]
            widest = max(widest, abs(one_end - other_end))

    if kind == at.UNEQUAL:
        if narrows and open_count == 1 and rest % weights[last] == 0:
            return remove(m, scope[last], rest // weights[last])
        return open_count > 0 or rest != 0
    if kind == at.AT_MOST:
        fall = at.NEVER
    if rise < 0 or fall < 0:
        return False
    is_equation = kind == at.EQUAL and open_count > 0
    if is_equation and signs >= 0 and min(rise, fall) <= at.LARGEST_SMALL:
        sign = 1 if rise <= fall else -1
        return partial_sums.propagate(m, scope, count, weights, sign, min(rise, fall), narrows)
    if not narrows:
        return not is_equation or open_count > 1 or _can_make(m, scope[last], weights[last], rest)
    if widest > min(rise, fall):
        return _narrow_bounds(m, scope, count, weights, rise, fall)
    if is_equation and open_count == 2:
        for _ in range(2):
            if not _match(m, scope[last], weights[last], scope[previous], weights[previous], rest):
                return False
            last, previous = previous, last
    return True


@subroutine
def _narrow_bounds(
    m: Words, scope: Words, count: int, weights: Words, rise: int, fall: int
) -> bool:
    for place in range(count):
        variable, weight = scope[place], weights[place]
        up, down = (rise, fall) if weight > 0 else (fall, rise)
        low, high = (
            highest(m, variable) - down // abs(weight),
            lowest(m, variable) + up // abs(weight),
        )
        if not clamp(m, variable, low, high):
            return False
    return True


@subroutine
def _match(m: Words, variable: int, weight: int, other: int, other_weight: int, rest: int) -> bool:
    """With two variables left in an equation, carry the other's holes over."""
    low, high = lowest(m, variable), highest(m, variable)
    if high - low >= at.BITMAP_SPAN:
        return True
    m[at.WORK] -= high - low
    for value in range(low, high + 1):
        if (
            contains(m, variable, value)
            and not _can_make(m, other, other_weight, rest - weight * value)
            and not remove(m, variable, value)
        ):
            return False
    return True


@subroutine
def _can_make(m: Words, variable: int, weight: int, product: int) -> bool:
    if abs(weight) == 1:
        return contains(m, variable, product * weight)
    return product % weight == 0 and contains(m, variable, product // weight)
