"""The propagators that wait to run: first in, first out, within each priority.

A subscription packs a propagator and, if that one tracks changes, which of its watches this is.
"""

from .state import NONE, PRIORITIES, Engine

IDLE = -2
_WATCH_SHIFT = 32
_PROPAGATOR_MASK = 2**32 - 1


def subscription_of(propagator: int, watch: int) -> int:
    return watch << _WATCH_SHIFT | propagator


def wake(s: Engine, subscription: int) -> None:
    propagator, watch = subscription & _PROPAGATOR_MASK, subscription >> _WATCH_SHIFT
    if watch != NONE:
        s.changes[propagator].append(watch)
    if s.next_in_queue[propagator] == IDLE:
        priority = s.priority_of[propagator]
        if s.queue_heads[priority] == NONE:
            s.queue_heads[priority] = propagator
        else:
            s.next_in_queue[s.queue_tails[priority]] = propagator
        s.queue_tails[priority] = propagator
        s.next_in_queue[propagator] = NONE


def take_next(s: Engine) -> int:
    for priority in range(PRIORITIES):
        propagator = s.queue_heads[priority]
        if propagator != NONE:
            s.queue_heads[priority] = s.next_in_queue[propagator]
            s.next_in_queue[propagator] = IDLE
            return propagator
    return NONE


def empty_queue(s: Engine) -> None:
    propagator = take_next(s)
    while propagator != NONE:
        s.changes[propagator].clear()
        propagator = take_next(s)


def changes(s: Engine) -> list[int]:
    """Which watches have woken the running propagator: places in its literals, then its views."""
    return s.changes[s.running]
