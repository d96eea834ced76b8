"""Fills in the parts of a new memory that follow from the rest: records, watch lists and queues."""

from typing import Any

from ....compiled.jit import kernel, subroutine
from . import layout as at
from .agenda import enqueue
from .domains import size
from .pointers import Words, start_of, words_at


@kernel
def link(memory: Any, listing: int, count: int, scopes: int, data: int, records: int) -> None:
    """`listing` holds the kind, arity and data offset of `count` propagators.

    Their records go at `records`, and the watchers straight after those.
    """
    m = start_of(memory)
    for queue in range(at.QUEUES, at.BITS):
        m[queue] = at.NONE
    watchers = records + count * at.PROPAGATOR_SIZE
    for propagator in range(records, watchers, at.PROPAGATOR_SIZE):
        record, kind = words_at(m, propagator), m[listing]
        record[at.KIND], record[at.ARITY] = kind, m[listing + 1]
        record[at.SCOPE_AT], record[at.DATA_AT] = scopes, data + m[listing + 2]
        record[at.PRIORITY] = 2 if kind == at.TABLE else kind in (at.VALUE_SETS, at.DIAGRAM)
        listing, scopes = listing + 3, scopes + record[at.ARITY]
        if kind != at.EXCLUSION:
            enqueue(m, propagator)
    _list_watchers(m, records, watchers)
    for variable in range(m[at.VARIABLE_COUNT]):
        starts = words_at(m, m[at.LISTS] + variable * at.EVENTS)
        m[m[at.WEIGHTS] + variable] = (starts[at.EVENTS] - starts[0] + 1) * m[at.BUMP] // 4
        if size(m, variable) == 1:
            m[m[at.FIXED] + m[at.FIXED_COUNT]] = variable
            m[at.FIXED_COUNT] += 1


@subroutine
def _list_watchers(m: Words, records: int, watchers: int) -> None:
    """A counting sort: find where each list ends, then fill it backwards to its start."""
    edges = words_at(m, m[at.LISTS])
    for propagator in range(records, watchers, at.PROPAGATOR_SIZE):
        for place in range(m[propagator + at.ARITY]):
            edges[_watch_list(m, propagator, place)] += 1
    edges[0] += watchers
    for index in range(m[at.VARIABLE_COUNT] * at.EVENTS):
        edges[index + 1] += edges[index]
    for propagator in range(watchers - at.PROPAGATOR_SIZE, records - 1, -at.PROPAGATOR_SIZE):
        for place in range(m[propagator + at.ARITY]):
            index = _watch_list(m, propagator, place)
            edges[index] -= 1
            m[edges[index]] = propagator


@subroutine
def _watch_list(m: Words, propagator: int, place: int) -> int:
    kind, variable = m[propagator + at.KIND], m[m[propagator + at.SCOPE_AT] + place]
    event = at.ON_CHANGE
    if kind == at.CLAUSE:  # it waits for a literal to be false
        variable, event = (variable, at.ON_ZERO) if variable >= 0 else (~variable, at.ON_ONE)
    elif kind == at.EXCLUSION:
        event = at.ON_EXCLUDE
    elif kind == at.UNEQUAL:
        event = at.ON_FIX
    return variable * at.EVENTS + event
