"""Depth-first search. A decision holds a variable in a range; undoing it rules that range out."""

from typing import Any

from ....compiled.jit import kernel, subroutine
from . import agenda, pigeonholes
from . import layout as at
from .branching import blame, decide
from .domains import clamp, lowest
from .pointers import Words, start_of, words_at
from .propagation import propagate
from .trail import pop_frame


@kernel
def resume(memory: Any, work: int) -> int:
    """Search on, for about `work` steps. Returns `PAUSED`, `FOUND`, `EXHAUSTED` or `NEEDS_ROOM`."""
    m = start_of(memory)
    m[at.WORK] = work
    while m[at.WORK] > 0:
        if m[at.TRAIL_TOP] > m[at.TRAIL_LIMIT]:
            return at.NEEDS_ROOM
        if m[at.MUST_BACKTRACK]:
            agenda.clear(m)
            if m[at.FRAME] == at.NONE:
                return at.EXHAUSTED
            m[at.MUST_BACKTRACK] = not _backtrack(m) or pigeonholes.is_overfull(m)
            continue
        if not _hold_cost(m):
            m[at.MUST_BACKTRACK] = True
            continue
        failed = propagate(m)
        if failed != at.NONE:
            blame(m, failed)
            pigeonholes.suspect(m, failed)
            m[at.CONFLICTS] += 1
            m[at.MUST_BACKTRACK] = True
        elif m[at.WORK] <= 0:
            break
        elif m[at.CONFLICTS] >= m[at.RESTART_AT]:
            _restart(m)
        elif decide(m):
            frame = words_at(m, m[at.FRAME])
            m[at.LAST_DECIDED] = frame[at.DECIDED]
            clamp(m, frame[at.DECIDED], frame[at.FROM], frame[at.TO])
        else:
            _accept(m)
            if not m[at.COUNT_ONLY]:
                return at.FOUND
    return at.PAUSED


@subroutine
def _backtrack(m: Words) -> bool:
    """Swap the latest decision for its opposite. False if that fails at once."""
    frame = words_at(m, m[at.FRAME])
    variable, low, high = frame[at.DECIDED], frame[at.FROM], frame[at.TO]
    pop_frame(m)
    m[at.LAST_DECIDED] = variable
    if low == lowest(m, variable):
        low, high = high + 1, at.NEVER
    else:
        low, high = -at.NEVER, low - 1
    return clamp(m, variable, low, high)


@subroutine
def _hold_cost(m: Words) -> bool:
    objective = m[at.OBJECTIVE]
    return objective == at.NONE or clamp(m, objective, m[at.COST_LOW], m[at.COST_HIGH])


@subroutine
def _restart(m: Words) -> None:
    """Make the first decisions again, now that the weights show where the trouble is."""
    while m[at.FRAME] != at.NONE:
        pop_frame(m)
    if m[at.LUBY_TERM] == 0:
        m[at.RESTART_AT] = m[at.CONFLICTS] * 3 // 2
        return
    # Each round doubles up to the largest power of two that divides its number.
    if m[at.LUBY_TERM] == m[at.LUBY_ROUND] & -m[at.LUBY_ROUND]:
        m[at.LUBY_ROUND] += 1
        m[at.LUBY_TERM] = 1
    else:
        m[at.LUBY_TERM] *= 2
    m[at.RESTART_AT] = m[at.CONFLICTS] + at.FIRST_RESTART * m[at.LUBY_TERM]


@subroutine
def _accept(m: Words) -> None:
    """Record a solution, and drop the decisions that could only witness it again."""
    m[at.SOLUTIONS] += 1
    m[at.RESTART_AT] = at.NEVER  # a restart would find it again
    if not m[at.COUNT_ONLY]:
        for variable in range(m[at.VARIABLE_COUNT]):
            m[m[at.SOLUTION] + variable] = lowest(m, variable)
    while m[at.FRAME] != at.NONE and m[m[at.FRAME] + at.IS_WITNESS]:
        pop_frame(m)
    m[at.MUST_BACKTRACK] = True
