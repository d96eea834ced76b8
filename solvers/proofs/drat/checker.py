"""Checks each step of a DRAT proof in turn, until unit propagation finds a contradiction.

A step may add a clause whose negation propagates to a conflict (RUP). Failing that, every
resolvent on the clause's first literal must do so (RAT). A step may delete any clause, but as in
drat-trim a literal that has been derived stays derived.

The literal `v` is stored as `2 * v`, and `-v` as `2 * v + 1`, so `^ 1` negates. Clauses are
numbered from 1. Clause `c` watches its first two literals, by the watches `2 * c` and `2 * c + 1`.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from ...compiled.jit import kernel, subroutine

PAUSED, REFUTED, UNJUSTIFIED, UNFINISHED = range(4)

_CLAUSE, _FIRST_STEP, _ASSIGNED, _PROPAGATED, _WORK = range(5)
_WORK_A_SLICE = 5_000_000
_PRIME = 2**31 - 1
# Numba would compile a subroutine again for each constant or narrower number that it is passed.
_integer: Any = np.int64


class State(NamedTuple):
    counters: Any
    # The formula's clauses and then the proof's.
    literals: Any
    starts: Any
    is_deletion: Any
    sizes: Any  # 0 for a clause that is not in force
    # By literal.
    is_true: Any
    is_marked: Any
    first_watch: Any
    # By watch. A blocker is a literal of the clause: while it is true, the clause needs no visit.
    next_watch: Any
    blockers: Any
    # A hash table of the clauses in force, to find the one that a step deletes.
    buckets: Any
    next_in_bucket: Any
    trail: Any


def start(formula: Any, steps: Any, is_deletion: Any) -> State:
    """Takes the literals as DIMACS has them, with a 0 after each clause."""
    signed = np.concatenate((np.zeros(1, np.int32), formula, steps))
    literals = 2 * np.abs(signed) + (signed < 0)
    starts = np.concatenate(([0], np.flatnonzero(literals == 0) + 1))
    clauses, codes = len(starts) - 1, int(literals.max()) + 2
    counters = np.zeros(5, np.int64)
    counters[_CLAUSE], counters[_FIRST_STEP] = 1, clauses - len(is_deletion)
    return State(
        counters=counters,
        literals=literals,
        starts=starts,
        is_deletion=np.concatenate((np.zeros(counters[_FIRST_STEP], np.bool_), is_deletion)),
        sizes=np.zeros(clauses, np.int32),
        is_true=np.zeros(codes, np.bool_),
        is_marked=np.zeros(codes, np.bool_),
        first_watch=np.zeros(codes, np.int32),
        next_watch=np.zeros(2 * clauses, np.int32),
        blockers=np.zeros(2 * clauses, np.int32),
        buckets=np.zeros(clauses, np.int32),
        next_in_bucket=np.zeros(clauses, np.int32),
        trail=np.zeros(codes // 2, np.int32),
    )


def step_reached(state: State) -> int:
    return int(state.counters[_CLAUSE] - state.counters[_FIRST_STEP]) + 1


@kernel
def resume(s: State) -> int:
    """Check some more steps."""
    s.counters[_WORK] = 0
    while s.counters[_WORK] < _WORK_A_SLICE:
        clause = s.counters[_CLAUSE]
        if clause == len(s.sizes):
            return UNFINISHED
        first, size, digest = s.starts[clause], _integer(0), 0
        for place in range(first, s.starts[clause + 1] - 1):
            literal = s.literals[place]
            if not s.is_marked[literal]:  # or else it is a repeat, and is dropped
                s.is_marked[literal] = True
                s.literals[first + size] = literal
                size += 1
                scattered = literal * 48271 % _PRIME
                digest += scattered * scattered % _PRIME
        bucket = digest % len(s.buckets)
        if s.is_deletion[clause]:
            _delete_marked(s, size, bucket)
        for place in range(first, first + size):
            s.is_marked[s.literals[place]] = False
        if not s.is_deletion[clause]:
            if clause >= s.counters[_FIRST_STEP] and not _is_justified(s, clause, size):
                return UNJUSTIFIED
            s.sizes[clause] = size
            s.next_in_bucket[clause], s.buckets[bucket] = s.buckets[bucket], clause
            if _add_finds_conflict(s, clause):
                return REFUTED
        s.counters[_CLAUSE] += 1
        s.counters[_WORK] += size + 1
    return PAUSED


@subroutine
def _delete_marked(s: State, size: int, bucket: int) -> None:
    """Delete one clause that has exactly the marked literals. If there is none, no harm is done."""
    before, clause = 0, s.buckets[bucket]
    while clause:
        marked = 0
        for place in range(s.starts[clause], s.starts[clause] + s.sizes[clause]):
            marked += s.is_marked[s.literals[place]]
        if marked == size == s.sizes[clause]:
            s.sizes[clause] = 0
            if before:
                s.next_in_bucket[before] = s.next_in_bucket[clause]
            else:
                s.buckets[bucket] = s.next_in_bucket[clause]
            return
        before, clause = clause, s.next_in_bucket[clause]


@subroutine
def _is_justified(s: State, lemma: int, size: int) -> bool:
    derived, pivot = s.counters[_ASSIGNED], s.literals[s.starts[lemma]]
    # A derived literal counts as a unit clause, whose resolvent would be no more than the lemma.
    may_be_rat = size > 0 and not s.is_true[pivot ^ 1]
    is_justified = _negation_conflicts(s, lemma, size, _integer(0))
    if not is_justified and may_be_rat:
        is_justified, assumed = True, s.counters[_ASSIGNED]
        s.counters[_WORK] += s.starts[lemma]
        for other in range(1, lemma):
            for place in range(s.starts[other], s.starts[other] + s.sizes[other]):
                if is_justified and s.literals[place] == pivot ^ 1:
                    is_justified = _negation_conflicts(
                        s, other, _integer(s.sizes[other]), pivot ^ 1
                    )
                    _undo(s, assumed)
                    break
    _undo(s, derived)
    return is_justified


@subroutine
def _negation_conflicts(s: State, clause: int, size: int, spared: int) -> bool:
    """Make the clause's literals false, all but `spared`, and propagate."""
    for place in range(s.starts[clause], s.starts[clause] + size):
        literal = s.literals[place]
        if literal == spared or s.is_true[literal ^ 1]:
            continue
        if s.is_true[literal]:
            return True
        s.is_true[literal ^ 1], s.trail[s.counters[_ASSIGNED]] = True, literal ^ 1
        s.counters[_ASSIGNED] += 1
    return _propagation_conflicts(s)


@subroutine
def _add_finds_conflict(s: State, clause: int) -> bool:
    """Put the clause in force. What is derived is never undone, so a unit needs no watches."""
    first, free = s.starts[clause], 0
    for place in range(first, first + s.sizes[clause]):
        literal = s.literals[place]
        if s.is_true[literal]:
            return False
        if not s.is_true[literal ^ 1]:
            s.literals[place], s.literals[first + free] = s.literals[first + free], literal
            free += 1
    if free == 0:
        return True
    if free == 1:
        s.is_true[s.literals[first]], s.trail[s.counters[_ASSIGNED]] = True, s.literals[first]
        s.counters[_ASSIGNED] += 1
        return _propagation_conflicts(s)
    for side in range(2):
        watch, literal = 2 * clause + side, s.literals[first + side]
        s.blockers[watch] = s.literals[first + 1 - side]
        s.next_watch[watch], s.first_watch[literal] = s.first_watch[literal], watch
    return False


@subroutine
def _propagation_conflicts(s: State) -> bool:
    literals, is_true, next_watch = s.literals, s.is_true, s.next_watch
    while s.counters[_PROPAGATED] < s.counters[_ASSIGNED]:
        falsified = s.trail[s.counters[_PROPAGATED]] ^ 1
        s.counters[_PROPAGATED] += 1
        before, following = 0, s.first_watch[falsified]
        while following:
            watch, following = following, next_watch[following]
            s.counters[_WORK] += 1
            if is_true[s.blockers[watch]]:
                before = watch
                continue
            first, size = s.starts[watch >> 1], s.sizes[watch >> 1]
            if size:
                s.blockers[watch] = other = literals[first + 1 - (watch & 1)]
                if is_true[other]:
                    before = watch
                    continue
                place = first + 2
                while place < first + size and is_true[literals[place] ^ 1]:
                    place += 1
                if place == first + size:
                    if is_true[other ^ 1]:
                        return True
                    is_true[other], s.trail[s.counters[_ASSIGNED]] = True, other
                    s.counters[_ASSIGNED] += 1
                    before = watch
                    continue
                spare = literals[place]
                literals[first + (watch & 1)], literals[place] = spare, falsified
                next_watch[watch], s.first_watch[spare] = s.first_watch[spare], watch
            # The watch has moved to another literal, or its clause has been deleted.
            if before:
                next_watch[before] = following
            else:
                s.first_watch[falsified] = following
    return False


@subroutine
def _undo(s: State, kept: int) -> None:
    for place in range(kept, s.counters[_ASSIGNED]):
        s.is_true[s.trail[place]] = False
    s.counters[_ASSIGNED] = s.counters[_PROPAGATED] = kept
