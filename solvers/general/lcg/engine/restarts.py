"""Says when to undo all decisions and start again, with what has been learnt.

The adaptive policy alternates between two modes. One restarts whenever recent clauses are worse
than usual, which suits refuting. The *stable* one seldom restarts, and steers towards the longest
assignment without a conflict, which suits finding a solution.
"""

from .state import ADAPTIVE, GEOMETRIC, NEVER, Engine

_LUBY_UNIT = 100
_GROWTH = 1.5
_LEAST_CONFLICTS_BETWEEN = 10


def note_glue(s: Engine, glue: int) -> None:
    s.recent_glue += (glue - s.recent_glue) / min(s.conflict_count, 32)
    s.usual_glue += (glue - s.usual_glue) / min(s.conflict_count, 4096)


def is_restart_due(s: Engine) -> bool:
    conflicts = s.conflict_count - s.last_restart
    if s.restarts == ADAPTIVE and not s.is_stable:
        is_stuck = conflicts >= _LEAST_CONFLICTS_BETWEEN and s.recent_glue > 1.1 * s.usual_glue
        return is_stuck or s.conflict_count >= s.next_mode_switch
    return s.restarts != NEVER and conflicts >= s.restart_interval


def note_restart(s: Engine) -> None:
    s.restart_count += 1
    s.last_restart, s.target_length = s.conflict_count, 0
    if s.restarts == GEOMETRIC:
        s.restart_interval *= _GROWTH
    else:
        s.restart_interval = _LUBY_UNIT * _luby(s.restart_count + 1)
    if s.restarts == ADAPTIVE and s.conflict_count >= s.next_mode_switch:
        s.is_stable = not s.is_stable
        s.next_mode_switch = s.conflict_count + 1000 + s.conflict_count // 4


def _luby(index: int) -> int:
    """The sequence 1, 1, 2, 1, 1, 2, 4, 1, ..., counted from 1."""
    power = 1
    while index != 2 * power - 1:
        if index < 2 * power - 1:
            index, power = index - power + 1, 1
        else:
            power *= 2
    return power
