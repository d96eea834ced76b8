"""Two small variables are related. Data: for each value of the first, its set of partners."""

from .....compiled.bits import trailing_zeros
from .....compiled.jit import subroutine
from .. import layout as at
from ..domains import keep
from ..pointers import Words


@subroutine
def propagate(m: Words, scope: Words, partners: Words) -> bool:
    untried, second = m[at.BITS + scope[0]], m[at.BITS + scope[1]]
    first_kept = second_kept = 0
    while untried:
        value = trailing_zeros(untried)
        untried &= untried - 1
        second_kept |= partners[value]
        first_kept |= (partners[value] & second != 0) << value
    return keep(m, scope[0], first_kept) and keep(m, scope[1], second_kept)
