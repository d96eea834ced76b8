"""The propagators that wait to run: first in, first out, within each priority."""

from .state import NONE, PRIORITIES, Engine

IDLE = -2


def wake(s: Engine, propagator: int) -> None:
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
