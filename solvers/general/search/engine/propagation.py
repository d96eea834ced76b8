"""Runs propagators until none has more to remove."""

from ....compiled.jit import subroutine
from . import agenda
from . import layout as at
from .domains import lowest
from .pointers import Words, words_at
from .propagators import (
    all_different,
    clause,
    diagram,
    element,
    exclusion,
    linear,
    pair,
    table,
    value_sets,
)


@subroutine
def propagate(m: Words) -> int:
    """The propagator that failed, or `NONE` at a fixed point or when the work has run out."""
    while m[at.WORK] > 0:
        if m[at.FIXED_COUNT]:
            m[at.FIXED_COUNT] -= 1
            failed = _follow_up(m, m[m[at.FIXED] + m[at.FIXED_COUNT]])
            if failed != at.NONE:
                return failed
            continue
        propagator = agenda.take(m)
        if propagator == at.NONE:
            break
        record = words_at(m, propagator)
        kind, arity = record[at.KIND], record[at.ARITY]
        scope, data = words_at(m, record[at.SCOPE_AT]), words_at(m, record[at.DATA_AT])
        m[at.WORK] -= arity + 1
        may_wake_itself = kind >= at.EQUAL
        if may_wake_itself:
            record[at.NEXT] = at.IDLE
        if kind == at.ALL_DIFFERENT:
            holds = all_different.propagate(m, scope, arity)
        elif kind == at.VALUE_SETS:
            holds = value_sets.propagate(m, scope, arity, data)
        elif kind == at.PAIR:
            holds = pair.propagate(m, scope, data)
        elif kind == at.CLAUSE:
            holds = clause.propagate(m, scope, arity)
        elif kind == at.DIAGRAM:
            holds = diagram.propagate(m, scope, arity, data)
        elif kind == at.TABLE:
            holds = table.propagate(m, scope, arity, data)
        elif kind == at.ELEMENT:
            holds = element.propagate(m, scope, arity)
        else:
            holds = linear.propagate(m, scope, arity, data, kind)
        if not may_wake_itself:
            record[at.NEXT] = at.IDLE
        if not holds:
            return propagator
    return at.NONE


@subroutine
def _follow_up(m: Words, variable: int) -> int:
    """Act on a variable's having been fixed. Returns the exclusion that failed, or `NONE`."""
    value, lists = lowest(m, variable), variable * at.EVENTS
    starts = words_at(m, m[at.LISTS] + lists)
    for watcher in range(starts[at.ON_EXCLUDE], starts[at.ON_EXCLUDE + 1]):
        record = words_at(m, m[watcher])
        m[at.WORK] -= record[at.ARITY]
        scope = words_at(m, record[at.SCOPE_AT])
        if not exclusion.propagate(m, scope, record[at.ARITY], variable, value):
            return m[watcher]
    agenda.wake(m, lists + at.ON_FIX)
    agenda.wake(m, lists + (at.ON_ONE if value else at.ON_ZERO))
    return at.NONE
