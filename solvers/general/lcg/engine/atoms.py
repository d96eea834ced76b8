"""Makes atoms, and keeps them in a heap by activity: their share in recent conflicts (VSIDS)."""

from .lists import append_empty
from .state import NONE, TRUE, Engine

_MOST_ACTIVITY = 1e100
RANDOM_MODULUS = 2**31 - 1


def reuse_atom(s: Engine) -> int:
    """A spare atom, which has been kept out of the search by a value, or else a new one."""
    if not len(s.spare_atoms):
        return new_atom(s)
    atom = s.spare_atoms.pop()
    s.truth[2 * atom] = s.truth[2 * atom + 1] = 0
    s.target[atom] = NONE
    offer(s, atom)
    return atom


def new_atom(s: Engine) -> int:
    atom = len(s.phase)
    for _ in range(2):
        s.truth.append(0)
        append_empty(s.watches)
        append_empty(s.literal_subscribers)
        s.view_of.append(NONE)
        s.bound_of.append(0)
        s.weaker.append(TRUE)
    s.level_of.append(0)
    s.position_of.append(0)
    s.reason_of.append(NONE)
    s.phase.append(2 * atom + 1)
    s.target.append(NONE)
    s.mark.append(0)
    # Until there are conflicts, earlier atoms come first, unless a seed shuffles them.
    s.random = s.random * 48271 % RANDOM_MODULUS
    s.activity.append(1e-3 / (1 + atom + s.random))
    s.place_in_heap.append(NONE)
    offer(s, atom)
    return atom


def offer(s: Engine, atom: int) -> None:
    """Let the atom be decided."""
    if s.place_in_heap[atom] == NONE:
        s.heap.append(atom)
        _sift_up(s, atom, len(s.heap) - 1)


def bump(s: Engine, atom: int) -> None:
    s.activity[atom] += s.bump
    if s.place_in_heap[atom] != NONE:
        _sift_up(s, atom, s.place_in_heap[atom])


def decay(s: Engine, factor: float) -> None:
    """Make later bumps count for more, which is the same as letting all activities fade."""
    s.bump /= factor
    if s.bump > _MOST_ACTIVITY:
        s.bump /= _MOST_ACTIVITY
        for atom in range(len(s.activity)):
            s.activity[atom] /= _MOST_ACTIVITY


def take_most_active(s: Engine) -> int:
    heap, activity = s.heap, s.activity
    top, last = heap[0], heap.pop()
    s.place_in_heap[top] = NONE
    if last != top:
        place, child = 0, 1
        while child < len(heap):
            if child + 1 < len(heap) and activity[heap[child + 1]] > activity[heap[child]]:
                child += 1
            if activity[heap[child]] <= activity[last]:
                break
            _put(s, heap[child], place)
            place, child = child, 2 * child + 1
        _put(s, last, place)
    return top


def _sift_up(s: Engine, atom: int, place: int) -> None:
    while place > 0 and s.activity[s.heap[(place - 1) >> 1]] < s.activity[atom]:
        _put(s, s.heap[(place - 1) >> 1], place)
        place = (place - 1) >> 1
    _put(s, atom, place)


def _put(s: Engine, atom: int, place: int) -> None:
    s.heap[place] = atom
    s.place_in_heap[atom] = place
