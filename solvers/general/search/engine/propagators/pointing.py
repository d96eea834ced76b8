"""Each of the `required` values is taken by one of these small variables.

So a variable that must differ from every place that a value has left cannot take it.
"""

from .....compiled.bits import trailing_zeros
from .....compiled.jit import subroutine
from .. import layout as at
from ..domains import keep
from ..pointers import Words, words_at


@subroutine
def propagate(m: Words, scope: Words, arity: int, required: int) -> bool:
    words = m[at.PEER_WORDS]
    while required:
        bit = required & -required
        required ^= bit
        for word in range(words):
            peers = words_at(m, m[at.PEERS] + word)
            common, has_place = -1, False
            for place in range(arity):
                is_place = m[at.BITS + scope[place]] & bit != 0
                common &= peers[scope[place] * words] if is_place else -1
                has_place |= is_place
            if not has_place:
                return False
            while common:
                other = 64 * word + trailing_zeros(common)
                common &= common - 1
                if m[at.BITS + other] & bit and not keep(m, other, ~bit):
                    return False
    return True
