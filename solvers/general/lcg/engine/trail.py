"""Opens decision levels, and undoes them."""

from .atoms import offer
from .lists import truncate
from .literals import assign, is_open
from .queue import empty_queue
from .state import NONE, Engine


def decide(s: Engine, literal: int) -> None:
    """Open a level with this literal. An assumption that is true already gets an empty one."""
    s.trail_marks.append(len(s.trail))
    s.bound_marks.append(len(s.bound_trail))
    s.reason_marks.append(len(s.reasons))
    s.decisions.append(literal)
    if len(s.level_stamps) <= len(s.decisions):
        s.level_stamps.append(0)
    if is_open(s, literal):
        s.decision_count += 1
        assign(s, literal, NONE)


def backtrack(s: Engine, level: int) -> None:
    """Undo every level above this one. Each atom remembers its value, to be given it again."""
    if len(s.decisions) <= level:
        return
    while len(s.trail) > s.trail_marks[level]:
        literal = s.trail.pop()
        s.truth[literal] = s.truth[literal ^ 1] = 0
        s.phase[literal >> 1] = literal
        offer(s, literal >> 1)
    while len(s.bound_trail) > s.bound_marks[level]:
        literal, bound, view = s.bound_trail.pop(), s.bound_trail.pop(), s.bound_trail.pop()
        s.lower[view], s.lower_literal[view] = bound, literal
    truncate(s.reasons, s.reason_marks[level])
    truncate(s.trail_marks, level)
    truncate(s.bound_marks, level)
    truncate(s.reason_marks, level)
    truncate(s.decisions, level)
    s.propagated = len(s.trail)
    s.order_cursor = s.view_cursor = 0
    s.ordered_levels = min(s.ordered_levels, level)
    empty_queue(s)
