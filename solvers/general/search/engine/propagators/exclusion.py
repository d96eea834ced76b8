"""No two of the variables are equal: once one is fixed, the others lose its value."""

from .....compiled.jit import subroutine
from .. import layout as at
from ..domains import keep, remove
from ..pointers import Words


@subroutine
def propagate(m: Words, scope: Words, arity: int, fixed: int, value: int) -> bool:
    bit = 1 << value if 0 <= value <= at.LARGEST_SMALL else 0
    for place in range(arity):
        other = scope[place]
        bits = m[at.BITS + other]
        if bits >= 0:
            if bits & bit and other != fixed and not keep(m, other, ~bit):
                return False
        elif other != fixed and not remove(m, other, value):
            return False
    return True
