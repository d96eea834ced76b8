"""Draws all the consequences of the trail: clauses first, then the propagators."""

from .clauses import visit_watches
from .literals import infer, only
from .queue import take_next, wake
from .state import NONE, Engine, Propagator

_REST_GROWTH = 2
_LONGEST_REST = 256


def propagate(s: Engine) -> bool:
    """False on a conflict. Otherwise nothing more follows, or else the work has run out."""
    while True:
        while s.propagated < len(s.trail):
            literal = s.trail[s.propagated]
            s.propagated += 1
            if not visit_watches(s, literal ^ 1):
                return False
            if s.view_of[literal] != NONE and not _raise_bound(s, literal):
                return False
            for subscription in s.literal_subscribers[literal]:
                wake(s, subscription)
        if s.work <= 0:
            return True
        s.running = take_next(s)
        if s.running == NONE:
            return True
        if not _is_resting(s, s.running) and not _run(s, s.running):
            return False


def _is_resting(s: Engine, propagator: int) -> bool:
    if s.rest[propagator] == NONE:
        return False
    s.rested[propagator] += 1
    return s.rested[propagator] <= s.rest[propagator]


def _run(s: Engine, propagator: int) -> bool:
    """A redundant propagator rests for longer each time that it finds nothing."""
    s.work -= 2
    known, rest = len(s.trail), s.rest[propagator]
    holds = run_propagator(s.propagators[propagator], s)
    s.changes[propagator].clear()
    if rest != NONE:
        has_helped = not holds or len(s.trail) > known
        s.rest[propagator] = rest // 2 if has_helped else min(rest + _REST_GROWTH, _LONGEST_REST)
        s.rested[propagator] = 0
    return holds


def run_propagator(propagator: Propagator, s: Engine) -> bool:
    return propagator.propagate(s)


def _raise_bound(s: Engine, literal: int) -> bool:
    view, bound = s.view_of[literal], s.bound_of[literal]
    if bound > s.lower[view]:
        if len(s.decisions):
            s.bound_trail.append(view)
            s.bound_trail.append(s.lower[view])
            s.bound_trail.append(s.lower_literal[view])
        else:
            s.root_lower[view] = bound
        s.lower[view], s.lower_literal[view] = bound, literal
        for subscription in s.view_subscribers[view]:
            wake(s, subscription)
    return infer(s, s.weaker[literal], only(literal))
