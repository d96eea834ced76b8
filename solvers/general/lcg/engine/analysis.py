"""Learns a clause from a conflict.

Each literal of the last level is replaced by its reason, latest first, until only one is left: the
first unique implication point (UIP). It and the earlier literals met on the way cannot all hold.
"""

from .atoms import bump
from .clauses import GLUE, HEADER, LIVES, SIZE, add_clause, lives_for
from .lists import truncate
from .literals import BY_CLAUSE, BY_LITERAL, DEFERRED, KIND_BITS, KIND_MASK, LISTED, assign, is_true
from .state import NONE, Engine, Propagator
from .trail import backtrack

# An atom is marked as following from the learnt clause's literals, or as known not to.
_UNSEEN, _IMPLIED, _NOT_IMPLIED = range(3)


def learn(s: Engine) -> int:
    """Jump back to where the new clause infers a literal. Gives its glue, or 0 if all is lost."""
    s.causes.clear()
    add_causes(s, s.failed_literal, s.failed_reason)
    s.causes.append(s.failed_literal ^ 1)
    level = 0
    for cause in s.causes:
        level = max(level, s.level_of[cause >> 1])
    if level == 0:
        return 0
    backtrack(s, level)
    _resolve_to_first_uip(s, level)
    _minimise(s)
    glue = _count_levels(s, s.learnt, 0, len(s.learnt))
    backtrack(s, _put_latest_second(s))
    assign(s, s.learnt[0], add_clause(s, s.learnt, glue) if len(s.learnt) > 1 else NONE)
    return glue


def add_causes(s: Engine, literal: int, reason: int) -> None:
    """Append to `causes` the true literals that the reason for this literal stands for."""
    kind, place = reason & KIND_MASK, reason >> KIND_BITS
    if kind == BY_CLAUSE:
        for index in range(place + HEADER, place + HEADER + s.clauses[place + SIZE]):
            if s.clauses[index] != literal:
                s.causes.append(s.clauses[index] ^ 1)
    elif kind == BY_LITERAL:
        s.causes.append(place)
    elif kind == LISTED:
        for index in range(place + 1, place + 1 + s.reasons[place]):
            s.causes.append(s.reasons[index])
    else:
        s.supposed = literal ^ 1
        s.horizon = s.position_of[literal >> 1] if is_true(s, literal) else len(s.trail)
        ask_to_explain(s.propagators[place], s)


def ask_to_explain(propagator: Propagator, s: Engine) -> None:
    propagator.explain(s)


def find_core(s: Engine, assumption: int) -> None:
    """List in `core` this false assumption, and the earlier ones that make it false."""
    s.core.append(assumption)
    s.causes.clear()
    s.causes.append(assumption ^ 1)
    while len(s.causes):
        literal = s.causes.pop()
        atom = literal >> 1
        if s.mark[atom] == _UNSEEN and s.level_of[atom] > 0:
            _mark(s, atom, _IMPLIED)
            if s.reason_of[atom] == NONE:
                s.core.append(literal)
            else:
                add_causes(s, literal, s.reason_of[atom])
    _clear_marks(s)


def _resolve_to_first_uip(s: Engine, level: int) -> None:
    s.learnt.clear()
    s.learnt.append(NONE)
    position, unresolved = len(s.trail), 0
    while True:
        s.work -= len(s.causes)
        for cause in s.causes:
            atom = cause >> 1
            if s.mark[atom] == _UNSEEN and s.level_of[atom] > 0:
                _mark(s, atom, _IMPLIED)
                bump(s, atom)
                if s.level_of[atom] == level:
                    unresolved += 1
                else:
                    s.learnt.append(cause ^ 1)
        position -= 1
        while s.mark[s.trail[position] >> 1] == _UNSEEN:
            position -= 1
        literal = s.trail[position]
        unresolved -= 1
        if unresolved == 0:
            s.learnt[0] = literal ^ 1
            return
        reason = s.reason_of[literal >> 1]
        if reason & KIND_MASK == BY_CLAUSE:
            _note_use(s, reason >> KIND_BITS)
        s.causes.clear()
        add_causes(s, literal, reason)


def _note_use(s: Engine, clause: int) -> None:
    glue = s.clauses[clause + GLUE]
    if glue > 2:
        first = clause + HEADER
        glue = min(glue, _count_levels(s, s.clauses, first, first + s.clauses[clause + SIZE]))
        s.clauses[clause + GLUE] = glue
    s.clauses[clause + LIVES] = lives_for(glue)


def _count_levels(s: Engine, literals: list[int], start: int, stop: int) -> int:
    """The number of levels among these literals. It leaves those levels stamped."""
    s.stamp += 1
    count = 0
    for index in range(start, stop):
        level = s.level_of[literals[index] >> 1]
        if s.level_stamps[level] != s.stamp:
            s.level_stamps[level] = s.stamp
            count += 1
    return count


def _minimise(s: Engine) -> None:
    """Drop each literal of the learnt clause whose negation follows from those of the others."""
    _count_levels(s, s.learnt, 0, len(s.learnt))
    kept = 1
    for index in range(1, len(s.learnt)):
        literal = s.learnt[index]
        if not _is_redundant(s, literal ^ 1):
            s.learnt[kept] = literal
            kept += 1
    truncate(s.learnt, kept)
    _clear_marks(s)


def _is_redundant(s: Engine, literal: int) -> bool:
    """Walk the reasons depth first. On `causes`, a NONE ends those of the last atom on `stack`."""
    if not _has_reason_at_hand(s, literal >> 1):
        return False
    s.causes.clear()
    s.stack.clear()
    add_causes(s, literal, s.reason_of[literal >> 1])
    while len(s.causes):
        s.work -= 1
        cause = s.causes.pop()
        if cause == NONE:
            _mark(s, s.stack.pop(), _IMPLIED)
            continue
        atom, level = cause >> 1, s.level_of[cause >> 1]
        if s.mark[atom] == _IMPLIED or level == 0:
            continue
        is_hopeless = s.mark[atom] == _NOT_IMPLIED or s.level_stamps[level] != s.stamp
        if is_hopeless or not _has_reason_at_hand(s, atom):
            for waiting in s.stack:
                _mark(s, waiting, _NOT_IMPLIED)
            return False
        s.stack.append(atom)
        s.causes.append(NONE)
        add_causes(s, cause, s.reason_of[atom])
    return True


def _has_reason_at_hand(s: Engine, atom: int) -> bool:
    return s.reason_of[atom] != NONE and s.reason_of[atom] & KIND_MASK != DEFERRED


def _put_latest_second(s: Engine) -> int:
    """Let the clause watch the literal that backtracking would undo first, and give its level."""
    learnt, level = s.learnt, 0
    for index in range(1, len(learnt)):
        if s.level_of[learnt[index] >> 1] > level:
            level = s.level_of[learnt[index] >> 1]
            learnt[1], learnt[index] = learnt[index], learnt[1]
    return level


def _mark(s: Engine, atom: int, mark: int) -> None:
    s.mark[atom] = mark
    s.marked.append(atom)


def _clear_marks(s: Engine) -> None:
    while len(s.marked):
        s.mark[s.marked.pop()] = _UNSEEN
