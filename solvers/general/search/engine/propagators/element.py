"""The target equals the item that the index picks. The scope is index, items, target."""

from .....compiled.jit import subroutine
from .. import layout as at
from ..domains import clamp, contains, highest, keep, lowest, remove
from ..pointers import Words, words_at


@subroutine
def propagate(m: Words, scope: Words, arity: int) -> bool:
    index, items, target = scope[0], words_at(scope, 1), scope[arity - 1]
    first, last = arity, -1
    low, high, values = at.NEVER, -at.NEVER, 0
    for position in range(max(lowest(m, index), 0), min(highest(m, index) + 1, arity - 2)):
        if not contains(m, index, position):
            continue
        item = items[position]
        if _may_be_equal(m, item, target):
            first, last = min(first, position), position
            low, high = min(low, lowest(m, item)), max(high, highest(m, item))
            values |= m[at.BITS + item]  # negative from the first wide item on
        elif not remove(m, index, position):
            return False
    if not (clamp(m, index, first, last) and clamp(m, target, low, high)):
        return False
    if values | m[at.BITS + target] >= 0:
        if not keep(m, target, values):
            return False
        return first < last or keep(m, items[first], m[at.BITS + target])
    return first < last or clamp(m, items[first], lowest(m, target), highest(m, target))


@subroutine
def _may_be_equal(m: Words, left: int, right: int) -> bool:
    if m[at.BITS + left] | m[at.BITS + right] >= 0:
        return m[at.BITS + left] & m[at.BITS + right] != 0
    low, high = max(lowest(m, left), lowest(m, right)), min(highest(m, left), highest(m, right))
    return low < high or (contains(m, left, low) and contains(m, right, low))
