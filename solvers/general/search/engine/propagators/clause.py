"""At least one of the literals is true. The scope holds the literals themselves."""

from .....compiled.jit import subroutine
from .. import layout as at
from ..domains import keep
from ..pointers import Words


@subroutine
def propagate(m: Words, scope: Words, arity: int) -> bool:
    last_hope, wanted = at.NONE, 0
    for place in range(arity):
        literal = scope[place]
        variable, truth = (literal, 0b10) if literal >= 0 else (~literal, 0b01)
        bits = m[at.BITS + variable]
        if bits & truth:
            if bits == truth or last_hope != at.NONE:
                return True
            last_hope, wanted = variable, truth
    return last_hope != at.NONE and keep(m, last_hope, wanted)
