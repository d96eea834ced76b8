"""Small variables that differ need as many values as there are variables.

If they have no more than that, a value with one place left goes there: a hidden single.
"""

from .....compiled.bits import popcount
from .....compiled.jit import subroutine
from .. import layout as at
from ..domains import keep
from ..pointers import Words


@subroutine
def propagate(m: Words, scope: Words, arity: int) -> bool:
    once = twice = placed = 0
    for place in range(arity):
        bits = m[at.BITS + scope[place]]
        twice |= once & bits
        once |= bits
        placed |= bits if bits & (bits - 1) == 0 else 0
    if popcount(once) != arity:
        return popcount(once) > arity
    hidden = once & ~twice & ~placed
    if hidden:
        for place in range(arity):
            own = m[at.BITS + scope[place]] & hidden
            if own & (own - 1):
                return False
            if own:
                keep(m, scope[place], own)
    return True
