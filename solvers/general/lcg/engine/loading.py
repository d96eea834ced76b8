"""Adds to the engine what its `program` lists.

A program is a flat list of numbers, so that a large model crosses into compiled code in one piece.
Each instruction is its code, the number of its arguments, and those arguments.
"""

from .atoms import new_atom
from .clauses import add_clause
from .integers import at_least, describe, link
from .lists import append_empty
from .literals import assign, is_false, is_true
from .queue import IDLE, subscription_of, wake
from .state import FALSE, NONE, TRUE, Engine
from .trail import backtrack

ATOMS = 0  # how many there are to be
INTEGER = 1  # its bounds; then for each bound literal, rising: it, the value below, its value
BOUND = 2  # a literal, a view and a value: the literal says that the view is at least that
CLAUSE = 3  # its literals
AT_MOST_ONE = 4  # literals, of which no two are true
# Its priority, whether it tracks changes and whether it is redundant; then the literals that it
# watches, and ~view for the views.
PROPAGATOR = 5


def load(s: Engine) -> None:
    backtrack(s, 0)
    program, stop = s.program, 0
    while stop < len(program):
        code, start = program[stop], stop + 2
        stop = start + program[stop + 1]
        if code == CLAUSE:
            s.learnt.clear()
            for index in range(start, stop):
                s.learnt.append(program[index])
            _require_clause(s, s.learnt)
        elif code == AT_MOST_ONE:
            for first in range(start, stop):
                for second in range(start, first):
                    _require_either(s, program[first] ^ 1, program[second] ^ 1)
        elif code == INTEGER:
            _add_integer(s, start, stop)
        elif code == PROPAGATOR:
            _subscribe(s, start, stop)
        elif code == BOUND:
            literal = at_least(s, program[start + 1], program[start + 2])
            _require_either(s, program[start] ^ 1, literal)
            _require_either(s, program[start], literal ^ 1)
        else:
            while len(s.phase) < program[start]:
                if new_atom(s) == 0:
                    assign(s, TRUE, NONE)
    program.clear()


def _require_either(s: Engine, first: int, second: int) -> None:
    s.learnt.clear()
    s.learnt.append(first)
    s.learnt.append(second)
    _require_clause(s, s.learnt)


def _require_clause(s: Engine, literals: list[int]) -> None:
    """Add a clause, less its false and repeated literals, unless it is sure to hold."""
    kept, is_satisfied = s.stack, False
    kept.clear()
    for literal in literals:
        seen_as = s.mark[literal >> 1] - 1
        is_satisfied = is_satisfied or is_true(s, literal) or seen_as == literal ^ 1
        if seen_as == NONE and not is_false(s, literal):
            s.mark[literal >> 1] = literal + 1
            kept.append(literal)
    for literal in kept:
        s.mark[literal >> 1] = 0
    if is_satisfied:
        return
    if len(kept) > 1:
        add_clause(s, kept, 0)
    elif len(kept):
        assign(s, kept[0], NONE)
    else:
        s.is_refuted = True


def _add_integer(s: Engine, start: int, stop: int) -> None:
    view, below = len(s.lower), TRUE
    for bound in (s.program[start], -s.program[start + 1]):
        s.lower.append(bound)
        s.root_lower.append(bound)
        s.lower_literal.append(TRUE)
        s.weakest.append(FALSE)
        append_empty(s.view_subscribers)
    for index in range(start + 2, stop, 3):
        literal = s.program[index]
        describe(s, literal, view, s.program[index + 1], s.program[index + 2])
        link(s, view, below, literal)
        below = literal
    link(s, view, below, FALSE)


def _subscribe(s: Engine, start: int, stop: int) -> None:
    propagator = len(s.priority_of)
    s.priority_of.append(s.program[start])
    append_empty(s.changes)
    s.rest.append(0 if s.program[start + 2] else NONE)
    s.rested.append(0)
    s.next_in_queue.append(IDLE)
    wake(s, subscription_of(propagator, NONE))
    for watch in range(stop - start - 3):
        watched = s.program[start + 3 + watch]
        subscribers = (
            s.literal_subscribers[watched] if watched >= 0 else s.view_subscribers[~watched]
        )
        subscribers.append(subscription_of(propagator, watch if s.program[start + 1] else NONE))
