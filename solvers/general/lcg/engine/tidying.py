"""Deletes the learnt clauses and the bound literals that are no longer used, so memory stays flat.

It runs with no decision made. No reason is needed there, so clauses are free to move.
"""

from .clauses import GLUE, HEADER, LIVES, SIZE, watch
from .integers import link, stronger
from .lists import truncate
from .literals import is_false, is_true
from .state import Engine

_INTERVAL_GROWTH = 300
_LONGEST_INTERVAL = 20_000
_SPARE_LAZY_ATOMS = 50_000


def is_tidying_due(s: Engine) -> bool:
    return s.conflict_count >= s.next_tidy or len(s.lazy_atoms) > s.most_lazy_atoms


def tidy(s: Engine) -> None:
    is_ageing = s.conflict_count >= s.next_tidy
    if is_ageing:
        s.tidy_interval = min(s.tidy_interval + _INTERVAL_GROWTH, _LONGEST_INTERVAL)
        s.next_tidy = s.conflict_count + s.tidy_interval
    for literal in s.trail:
        s.position_of[literal >> 1] = -1
    s.trail.clear()
    s.reasons.clear()
    s.propagated = 0
    _compact_clauses(s, 1 if is_ageing else 0)
    _free_lazy_atoms(s)


def _compact_clauses(s: Engine, lives_lost: int) -> None:
    """Keep the clauses that are alive and not yet satisfied, without their false literals."""
    for watches in s.watches:
        watches.clear()
    clauses, source, kept = s.clauses, 0, 0
    while source < len(clauses):
        glue, lives = clauses[source + GLUE], clauses[source + LIVES] - lives_lost
        first, size, is_kept = source + HEADER, 0, glue == 0 or lives >= 0
        source = first + clauses[source + SIZE]
        for index in range(first, source):
            literal = clauses[index]
            is_kept = is_kept and not is_true(s, literal)
            if not is_false(s, literal):
                clauses[kept + HEADER + size] = literal
                size += 1
        if is_kept:
            clauses[kept + SIZE], clauses[kept + GLUE], clauses[kept + LIVES] = size, glue, lives
            watch(s, kept)
            for index in range(kept + HEADER, kept + HEADER + size):
                s.mark[clauses[index] >> 1] = 1
            kept += HEADER + size
    truncate(clauses, kept)


def _free_lazy_atoms(s: Engine) -> None:
    """Free those that are in no clause, which `_compact_clauses` has marked, and not assumed."""
    for literal in s.assumptions:
        s.mark[literal >> 1] = 1
    kept = 0
    for atom in s.lazy_atoms:
        if s.mark[atom]:
            s.lazy_atoms[kept] = atom
            kept += 1
            continue
        literal = 2 * atom
        view, below = s.view_of[literal], s.weaker[literal]
        above = stronger(s, view, literal)
        link(s, view, below, above)
        if s.lower_literal[view] == literal:
            s.lower_literal[view] = below
        if s.lower_literal[view ^ 1] == literal ^ 1:
            s.lower_literal[view ^ 1] = above ^ 1
        s.truth[literal], s.truth[literal ^ 1] = 1, -1
        s.spare_atoms.append(atom)
    truncate(s.lazy_atoms, kept)
    s.most_lazy_atoms = max(s.most_lazy_atoms, kept + _SPARE_LAZY_ATOMS)
    for atom in range(len(s.mark)):
        s.mark[atom] = 0
