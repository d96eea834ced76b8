"""Small variables differ, and between them hold one of the sets that the last variable picks.

A killer cage is picked by its total. Data: for each value of the last variable, and one more, where
its sets start; then the sets.
"""

from .....compiled.bits import trailing_zeros
from .....compiled.jit import subroutine
from .. import layout as at
from ..domains import keep
from ..pointers import Words, words_at
from . import pointing

_FAILED, _DONE, _AGAIN = range(3)


@subroutine
def propagate(m: Words, scope: Words, arity: int, data: Words) -> bool:
    outcome = _AGAIN
    while outcome == _AGAIN:
        outcome = _filter(m, scope, arity, data)
    return outcome == _DONE


@subroutine
def _filter(m: Words, scope: Words, arity: int, data: Words) -> int:
    """One pass. It is not exact, so one that fixes a variable asks for another."""
    picker = scope[arity - 1]
    scratch = m[at.SCRATCH]
    members, domains = words_at(m, scratch), words_at(m, scratch + arity)
    supported = words_at(m, scratch + 2 * arity)
    count = placed = available = 0
    for place in range(arity - 1):
        bits = m[at.BITS + scope[place]]
        available |= bits
        if bits & (bits - 1):
            members[count], domains[count], supported[count] = scope[place], bits, 0
            count += 1
        elif placed & bits:
            return _FAILED
        else:
            placed |= bits

    picks, possible_picks, required = m[at.BITS + picker], 0, -1
    while picks:
        pick = trailing_zeros(picks)
        picks &= picks - 1
        first, stop = data[pick], data[pick + 1]
        m[at.WORK] -= stop - first
        for index in range(first, stop):
            values = data[index]
            if (values & ~available) | (placed & ~values):
                continue
            if _support(domains, count, values & ~placed, supported):
                possible_picks |= 1 << pick
                required &= values

    if not keep(m, picker, possible_picks):
        return _FAILED
    outcome = _DONE
    for place in range(count):
        bits = supported[place]
        keep(m, members[place], bits)
        if bits & (bits - 1) == 0:
            outcome = _AGAIN
    required &= ~placed
    if outcome == _DONE and required and not pointing.propagate(m, members, count, required):
        return _FAILED
    return outcome


@subroutine
def _support(domains: Words, count: int, values: int, supported: Words) -> bool:
    """Add what each domain could take if they shared out `values`, after one round of singles."""
    once = twice = singles = 0
    for place in range(count):
        bits = domains[place] & values
        if bits & (bits - 1) == 0:
            if bits == 0 or bits & singles:
                return False
            singles |= bits
        twice |= once & bits
        once |= bits
    if once != values:
        return False
    for place in range(count):
        bits = domains[place] & values
        if bits & (bits - 1):
            hidden = bits & ~twice
            bits = hidden if hidden else bits & ~singles
            if bits == 0 or hidden & (hidden - 1):
                return False
        supported[place] |= bits
    return True
