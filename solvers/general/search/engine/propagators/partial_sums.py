"""The terms of an equation rise above their least values by exactly `slack` in all.

The open variables are small and `slack` is at most 62, so the rises that the first terms can make
fit in one word. A pass forward and one back leave just the values that are part of a solution.
`sign` multiplies the weights, so that the caller can measure from the nearer end.
"""

from .....compiled.bits import leading_zeros, trailing_zeros
from .....compiled.jit import subroutine
from .. import layout as at
from ..domains import keep
from ..pointers import Words, words_at


@subroutine
def propagate(
    m: Words, scope: Words, count: int, weights: Words, sign: int, slack: int, narrows: bool
) -> bool:
    before = words_at(m, m[at.SCRATCH])
    reachable = 1
    for place in range(count):
        bits, weight = m[at.BITS + scope[place]], sign * weights[place]
        before[place] = reachable
        if bits > 0 and bits & (bits - 1):
            origin = trailing_zeros(bits) if weight > 0 else 63 - leading_zeros(bits)
            while bits:
                rise = weight * (trailing_zeros(bits) - origin)
                bits &= bits - 1
                reachable |= before[place] << rise if rise <= slack else 0
    needed = 1 << slack
    if not (narrows and reachable & needed):
        return reachable & needed != 0
    for place in range(count - 1, -1, -1):
        bits, weight = m[at.BITS + scope[place]], sign * weights[place]
        if bits > 0 and bits & (bits - 1):
            origin = trailing_zeros(bits) if weight > 0 else 63 - leading_zeros(bits)
            after, needed, supported = needed, 0, 0
            while bits:
                value = trailing_zeros(bits)
                bits &= bits - 1
                rise = weight * (value - origin)
                earlier = after >> rise & before[place] if rise <= slack else 0
                needed |= earlier
                supported |= (earlier != 0) << value
            keep(m, scope[place], supported)
    return True
