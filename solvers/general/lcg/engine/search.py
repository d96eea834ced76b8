"""The search: propagate, learn from a conflict, or decide."""

from .analysis import find_core, learn
from .atoms import decay
from .branching import aim_at_trail, choose
from .literals import is_false
from .loading import load
from .propagation import propagate
from .restarts import is_restart_due, note_glue, note_restart
from .state import NONE, PAUSED, REFUTED, SOLVED, Engine
from .tidying import is_tidying_due, tidy
from .trail import backtrack, decide

_DECAY = 0.95


def resume(s: Engine, work: int) -> int:
    """Search under the assumptions for about this many steps, from where the last call stopped."""
    s.work = work
    s.core.clear()
    backtrack(s, s.levels_kept)
    if len(s.program):
        load(s)
    while not s.is_refuted:
        if not propagate(s):
            _on_conflict(s)
            continue
        level = len(s.decisions)
        if level == 0 and is_tidying_due(s):
            tidy(s)
        if s.work <= 0:
            s.levels_kept = level
            return PAUSED
        if level < len(s.assumptions):
            if is_false(s, s.assumptions[level]):
                find_core(s, s.assumptions[level])
                return REFUTED
            decide(s, s.assumptions[level])
            s.ordered_levels = level + 1
        elif is_restart_due(s):
            note_restart(s)
            backtrack(s, len(s.assumptions))
        else:
            literal = choose(s)
            if literal == NONE:
                aim_at_trail(s, len(s.trail))
                return SOLVED
            decide(s, literal)
    return REFUTED


def _on_conflict(s: Engine) -> None:
    s.conflict_count += 1
    if s.is_stable and not s.follows_solution and len(s.decisions):
        sound = s.trail_marks[len(s.decisions) - 1]
        if sound > s.target_length:
            aim_at_trail(s, sound)
    glue = learn(s)
    s.is_refuted = glue == 0
    note_glue(s, glue)
    decay(s, _DECAY)
    if is_tidying_due(s):
        backtrack(s, 0)
