"""What is still to be propagated: a stack of fixed variables, and a queue for each priority."""

from ....compiled.jit import subroutine
from . import layout as at
from .pointers import Words, words_at


@subroutine
def announce(m: Words, variable: int, is_fixed: bool) -> None:
    """Note that a variable has lost values."""
    wake(m, variable * at.EVENTS + at.ON_CHANGE)
    if is_fixed:
        m[m[at.FIXED] + m[at.FIXED_COUNT]] = variable
        m[at.FIXED_COUNT] += 1


@subroutine
def wake(m: Words, watch_list: int) -> None:
    """Queue the propagators on a list, except those that are queued already."""
    starts = words_at(m, m[at.LISTS] + watch_list)
    for watcher in range(starts[0], starts[1]):
        if m[m[watcher] + at.NEXT] == at.IDLE:
            enqueue(m, m[watcher])


@subroutine
def enqueue(m: Words, propagator: int) -> None:
    m[propagator + at.NEXT] = at.NONE
    ends = words_at(m, at.QUEUES + 2 * m[propagator + at.PRIORITY])
    if ends[0] == at.NONE:
        ends[0] = propagator
    else:
        m[ends[1] + at.NEXT] = propagator
    ends[1] = propagator


@subroutine
def take(m: Words) -> int:
    """The next propagator, or `NONE`. It cannot be woken until its caller marks it `IDLE`."""
    for queue in range(at.QUEUES, at.BITS, 2):
        propagator = m[queue]
        if propagator != at.NONE:
            m[queue] = m[propagator + at.NEXT]
            return propagator
    return at.NONE


@subroutine
def clear(m: Words) -> None:
    m[at.FIXED_COUNT] = 0
    for queue in range(at.QUEUES, at.BITS, 2):
        while m[queue] != at.NONE:
            propagator = m[queue]
            m[queue], m[propagator + at.NEXT] = m[propagator + at.NEXT], at.IDLE
