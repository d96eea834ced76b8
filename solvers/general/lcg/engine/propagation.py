"""Draws all the consequences of the trail: clauses first, then the propagators."""

from .clauses import visit_watches
from .literals import infer, only
from .queue import take_next, wake
from .state import NONE, Engine, Propagator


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
            for propagator in s.literal_subscribers[literal]:
                wake(s, propagator)
        if s.work <= 0:
            return True
        s.running = take_next(s)
        if s.running == NONE:
            return True
        s.work -= 2
        if not run_propagator(s.propagators[s.running], s):
            return False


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
        for propagator in s.view_subscribers[view]:
            wake(s, propagator)
    return infer(s, s.weaker[literal], only(literal))
