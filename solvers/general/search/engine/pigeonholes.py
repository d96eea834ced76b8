"""Sees that some variables that must differ have too few values between them.

Search alone would try every order of 13 variables in 12 values. A matching shows at once that one
is left over, but is too dear for every node. So now and then an all-different that has failed
becomes the suspect, and backtracking goes on for as long as it has no matching.
"""

from ....compiled.jit import subroutine
from . import layout as at
from .domains import contains, highest, lowest
from .pointers import Words, words_at

_SHORTEST_REST = 64  # conflicts
_MOST_STEPS = 20_000_000


@subroutine
def suspect(m: Words, failed: int) -> None:
    is_all_different = m[failed + at.KIND] in (at.EXCLUSION, at.ALL_DIFFERENT)
    if is_all_different and m[at.CONFLICTS] >= m[at.SUSPECT_AT] and m[failed + at.ARITY] > 2:
        m[at.SUSPECT] = failed


@subroutine
def is_overfull(m: Words) -> bool:
    """Whether there is a suspect with no matching. One that has a matching is cleared."""
    if m[at.SUSPECT] == at.NONE:
        return False
    record, work = words_at(m, m[at.SUSPECT]), m[at.WORK]
    if not _may_match(m, words_at(m, record[at.SCOPE_AT]), record[at.ARITY]):
        return True
    # A conflict costs many steps, so a conflict's rest for each step keeps this a small share.
    m[at.SUSPECT], m[at.SUSPECT_AT] = at.NONE, m[at.CONFLICTS] + _SHORTEST_REST + work - m[at.WORK]
    return False


@subroutine
def _may_match(m: Words, scope: Words, arity: int) -> bool:
    """Give each variable a value of its own, by augmenting paths. Too long a search says yes."""
    scratch, slots, give_up = m[at.SCRATCH], 2 * arity + 1, m[at.WORK] - _MOST_STEPS
    # A hash table of the values that are taken, with the place in the scope of each one's owner.
    values, owners = words_at(m, scratch), words_at(m, scratch + slots)
    # For each place: the slot that it owns, and the place that would like that slot.
    owned, rivals = words_at(m, scratch + 2 * slots), words_at(m, scratch + 2 * slots + arity)
    queue = words_at(m, scratch + 2 * slots + 2 * arity)
    for slot in range(slots):
        owners[slot] = at.NONE
    for newcomer in range(arity):
        for place in range(newcomer + 1):
            rivals[place] = at.NONE
        queue[0], head, tail, free, place = newcomer, 0, 1, at.NONE, newcomer
        while free == at.NONE:
            if head == tail or m[at.WORK] < give_up:
                return head < tail
            place, head = queue[head], head + 1
            for value in range(lowest(m, scope[place]), highest(m, scope[place]) + 1):
                m[at.WORK] -= 1
                if not contains(m, scope[place], value):
                    continue
                slot = value % slots
                while owners[slot] != at.NONE and values[slot] != value:
                    slot = (slot + 1) % slots
                if owners[slot] == at.NONE:
                    free, values[slot] = slot, value
                    break
                if rivals[owners[slot]] == at.NONE:
                    rivals[owners[slot]], queue[tail], tail = place, owners[slot], tail + 1
        while place != at.NONE:
            owners[free] = place
            owned[place], free, place = free, owned[place], rivals[place]
    return True
