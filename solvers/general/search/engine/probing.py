"""Looks for solutions that show values which no earlier solution has.

`wanted` holds a set of values for each of the first variables. The first decision is always one of
those, so each solution shows something new, and undoing that decision rules the value out for good.
Later decisions lean to wanted values too, so that few solutions are needed.
"""

from typing import Any

from ....compiled.bits import popcount, trailing_zeros
from ....compiled.jit import kernel, subroutine
from . import agenda
from . import layout as at
from .branching import blame, decide
from .domains import clamp, lowest, remove
from .pointers import Words, start_of, words_at
from .propagation import propagate
from .trail import pop_frame, push_frame

# A value that takes more conflicts than this, and a share of all so far, is put off for another.
_PATIENCE = 300
_SHARE = 8


@kernel
def probe(memory: Any, sets: Any, work: int) -> int:
    """Search on, for about `work` steps. `EXHAUSTED` means that no wanted value is possible."""
    m, wanted, count = start_of(memory), start_of(sets), len(sets)
    m[at.WORK] = work
    while m[at.WORK] > 0:
        if m[at.TRAIL_TOP] > m[at.TRAIL_LIMIT]:
            return at.NEEDS_ROOM
        if m[at.MUST_BACKTRACK]:
            agenda.clear(m)
            if m[at.FRAME] == at.NONE:
                return at.EXHAUSTED
            m[at.MUST_BACKTRACK] = not _backtrack(m)
            continue
        failed = propagate(m)
        if failed != at.NONE:
            blame(m, failed)
            m[at.CONFLICTS] += 1
            m[at.MUST_BACKTRACK] = True
        elif m[at.WORK] <= 0:
            break
        elif m[at.FRAME] == at.NONE:
            variable = _most_troubled_wanted(m, wanted, count)
            if variable == at.NONE:
                return at.EXHAUSTED
            m[at.RESTART_AT] = m[at.CONFLICTS] + _PATIENCE + m[at.CONFLICTS] // _SHARE
            m[push_frame(m) + at.DECIDED] = variable
            m[at.DECISIONS] += 1
            _try_a_value(m, wanted, count)
        elif m[at.CONFLICTS] >= m[at.RESTART_AT]:
            _undo_all(m)
        elif decide(m):
            _try_a_value(m, wanted, count)
        else:
            for variable in range(m[at.VARIABLE_COUNT]):
                m[m[at.SOLUTION] + variable] = lowest(m, variable)
            for variable in range(count):
                wanted[variable] &= ~m[at.BITS + variable]
            _undo_all(m)
            return at.FOUND
    return at.PAUSED


@subroutine
def _most_troubled_wanted(m: Words, wanted: Words, count: int) -> int:
    """With no decision made, a value that is gone is gone for good, and is wanted no longer."""
    best, best_score = at.NONE, 0.0
    for variable in range(count):
        wanted[variable] &= m[at.BITS + variable]
        if wanted[variable]:
            score = (m[m[at.WEIGHTS] + variable] + 1.0) / popcount(m[at.BITS + variable])
            if score > best_score:
                best, best_score = variable, score
    m[at.WORK] -= count
    return best


@subroutine
def _try_a_value(m: Words, wanted: Words, count: int) -> None:
    """Carry out the latest decision, with a wanted value if its variable has one."""
    frame = words_at(m, m[at.FRAME])
    variable = m[at.LAST_DECIDED] = frame[at.DECIDED]
    values = m[at.BITS + variable]
    if variable < count and values > 0:
        if values & wanted[variable]:
            values &= wanted[variable]
        frame[at.FROM] = frame[at.TO] = _any_of(m, values)
    clamp(m, variable, frame[at.FROM], frame[at.TO])


@subroutine
def _any_of(m: Words, values: int) -> int:
    """One of the set, and not always the same, so that solutions differ widely."""
    for _ in range(m[at.DECISIONS] % popcount(values)):
        values &= values - 1
    return trailing_zeros(values)


@subroutine
def _backtrack(m: Words) -> bool:
    """Rule out what the latest decision tried. False if that fails at once."""
    frame = words_at(m, m[at.FRAME])
    variable, low, high = frame[at.DECIDED], frame[at.FROM], frame[at.TO]
    pop_frame(m)
    m[at.LAST_DECIDED] = variable
    if low == high:
        return remove(m, variable, low)
    if low == lowest(m, variable):
        return clamp(m, variable, high + 1, at.NEVER)
    return clamp(m, variable, -at.NEVER, low - 1)


@subroutine
def _undo_all(m: Words) -> None:
    while m[at.FRAME] != at.NONE:
        pop_frame(m)
