"""Reads and narrows domains. What narrows one returns False, instead, if it would empty it."""

from ....compiled.bits import leading_zeros, popcount, trailing_zeros
from ....compiled.jit import subroutine
from . import layout as at
from .agenda import announce
from .pointers import Words, words_at
from .trail import save


@subroutine
def lowest(m: Words, variable: int) -> int:
    bits = m[at.BITS + variable]
    return trailing_zeros(bits) if bits >= 0 else m[~bits + at.LOW]


@subroutine
def highest(m: Words, variable: int) -> int:
    bits = m[at.BITS + variable]
    return 63 - leading_zeros(bits) if bits >= 0 else m[~bits + at.HIGH]


@subroutine
def size(m: Words, variable: int) -> int:
    """How many values are left; it is exact for 1, and otherwise may be a little too high."""
    bits = m[at.BITS + variable]
    if bits >= 0:
        return popcount(bits)
    wide = words_at(m, ~bits)
    span = wide[at.HIGH] - wide[at.LOW] + 1
    if wide[at.WORDS] == 0:
        return span
    count = 0
    for word in range(wide[at.WORDS]):
        count += popcount(wide[at.BITMAP + word])
    return min(count, span)


@subroutine
def contains(m: Words, variable: int, value: int) -> bool:
    bits = m[at.BITS + variable]
    if bits >= 0:
        return value >= 0 and value <= at.LARGEST_SMALL and bits >> value & 1 != 0
    wide = words_at(m, ~bits)
    if value < wide[at.LOW] or value > wide[at.HIGH]:
        return False
    place = value - wide[at.BASE]
    return wide[at.WORDS] == 0 or wide[at.BITMAP + (place >> 6)] >> (place & 63) & 1 != 0


@subroutine
def keep(m: Words, variable: int, allowed: int) -> bool:
    """Keep only the `allowed` set of a small variable's values."""
    bits = m[at.BITS + variable]
    left = bits & allowed
    if left != bits and left != 0:
        save(m, at.BITS + variable)
        m[at.BITS + variable] = left
        announce(m, variable, left & (left - 1) == 0)
    return left != 0


@subroutine
def clamp(m: Words, variable: int, low: int, high: int) -> bool:
    """Keep only the values from `low` to `high`."""
    old_low, old_high = lowest(m, variable), highest(m, variable)
    low, high = max(low, old_low), min(high, old_high)
    if low > high:
        return False
    if low == old_low and high == old_high:
        return True
    bits = m[at.BITS + variable]
    if bits >= 0:
        return keep(m, variable, (2 << high) - (1 << low))
    while low <= high and not contains(m, variable, low):
        low += 1
    if low > high:
        return False
    while not contains(m, variable, high):
        high -= 1
    _save_wide(m, ~bits)
    m[~bits + at.LOW], m[~bits + at.HIGH] = low, high
    announce(m, variable, low == high)
    return True


@subroutine
def remove(m: Words, variable: int, value: int) -> bool:
    """Remove a value. One strictly between the bounds of a variable with no bitmap stays."""
    if not contains(m, variable, value):
        return True
    bits = m[at.BITS + variable]
    if bits >= 0:
        return keep(m, variable, ~(1 << value))
    wide = words_at(m, ~bits)
    low, high = wide[at.LOW], wide[at.HIGH]
    if not low < value < high:
        return clamp(m, variable, low + (value == low), high - (value == high))
    if wide[at.WORDS]:
        _save_wide(m, ~bits)
        place = value - wide[at.BASE]
        wide[at.BITMAP + (place >> 6)] &= ~(1 << (place & 63))
        announce(m, variable, low == high)
    return True


@subroutine
def _save_wide(m: Words, record: int) -> None:
    # Once an epoch: bounds may creep for a very long time, and the trail must not grow with them.
    if m[record + at.SAVED_IN] != m[at.EPOCH]:
        m[record + at.SAVED_IN] = m[at.EPOCH]
        for address in range(record + at.LOW, record + at.BITMAP + m[record + at.WORDS]):
            save(m, address)
