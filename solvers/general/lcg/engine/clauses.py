"""Stores clauses, and propagates them by watching two literals of each.

A clause is a header and then its literals, of which the first two are watched. It needs no visit
until one of those becomes false. A watch packs the clause's place, another of its literals (while
that *blocker* is true the clause need not even be read), and whether it has only the two.
"""

from .lists import truncate
from .literals import BY_CLAUSE, KIND_BITS, infer
from .state import Engine

# Glue is the number of decision levels in a learnt clause, and 0 in the model's own. A learnt
# clause that is not used again outlives as many tidyings as it has lives.
SIZE, GLUE, LIVES = range(3)
HEADER = 3

_PLACE_SHIFT = 32
_BLOCKER_MASK = 2**31 - 1


def add_clause(s: Engine, literals: list[int], glue: int) -> int:
    """Store and watch a clause of two literals or more. This returns it as a reason."""
    clause = len(s.clauses)
    s.clauses.append(len(literals))
    s.clauses.append(glue)
    s.clauses.append(lives_for(glue) - 1)
    for literal in literals:
        s.clauses.append(literal)
    watch(s, clause)
    return clause << KIND_BITS | BY_CLAUSE


def lives_for(glue: int) -> int:
    return 30 if glue <= 2 else 3 if glue <= 6 else 1


def watch(s: Engine, clause: int) -> None:
    first, second = s.clauses[clause + HEADER], s.clauses[clause + HEADER + 1]
    tag = clause << _PLACE_SHIFT | (1 if s.clauses[clause + SIZE] == 2 else 0)
    s.watches[first].append(tag | second << 1)
    s.watches[second].append(tag | first << 1)


def visit_watches(s: Engine, false_literal: int) -> bool:
    """Give each clause that watches the literal another to watch, or else infer its last one."""
    watches, clauses, truth = s.watches[false_literal], s.clauses, s.truth
    count, kept, holds = len(watches), 0, True
    s.work -= count + 1
    for index in range(count):
        entry = watches[index]
        other = entry >> 1 & _BLOCKER_MASK
        if truth[other] <= 0 and holds:
            clause = entry >> _PLACE_SHIFT
            if not entry & 1:
                first = clause + HEADER
                other = clauses[first] ^ clauses[first + 1] ^ false_literal
                entry = clause << _PLACE_SHIFT | other << 1
                if truth[other] <= 0:
                    place, end = first + 2, first + clauses[clause + SIZE]
                    while place < end and truth[clauses[place]] < 0:
                        place += 1
                    if place < end:
                        clauses[first], clauses[first + 1] = other, clauses[place]
                        clauses[place] = false_literal
                        s.watches[clauses[first + 1]].append(entry)
                        continue
            holds = infer(s, other, clause << KIND_BITS | BY_CLAUSE)
        watches[kept] = entry
        kept += 1
    truncate(watches, kept)
    return holds
