"""The two kernels: follow many assumptions, and find what a set of them agrees on.

`weights[assumption, fact]` is the fact's weight under the assumption, or `UNREACHED`. `outcomes`
has a row for each assumption: the weight of its clash, and the length and the last true fact of
the shortest useful cycle through it. A weight or length of 0 means that there is none.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from ....compiled.jit import inlined, kernel, subroutine
from .deepen import inner_weight, use_inner_chains, use_locked_candidates, use_pairs
from .links import Links, Numbers
from .trail import (
    ASSUMED,
    CLASH,
    DYNAMIC,
    LENGTH,
    PATTERNS,
    RIVAL,
    Trail,
    note,
    spread,
    take_back,
    usable_groups,
    weight,
)

Weights = NDArray[np.uint16]
UNREACHED = 2**16 - 1
CLASH_WEIGHT, CYCLE_LENGTH, CYCLE_TRUE, CYCLE_FALSE = range(4)


@kernel
def follow(
    links: Links,
    trail: Trail,
    assumptions: Numbers,
    mode: int,
    inner_mode: int,
    weights: Weights,
    outcomes: Numbers,
) -> None:
    """Follow each assumption. The last one's trail is left to be read, and then taken back."""
    for assumption in assumptions:
        _exhaust(links, trail, assumption, mode, inner_mode)
        for at in range(trail.ends[LENGTH]):
            total = weight(trail, at) + (inner_weight(trail, at) if inner_mode else 0)
            weights[assumption, trail.fact[at]] = min(total, UNREACHED - 1)
        if trail.ends[CLASH] >= 0:
            fact = trail.fact[trail.ends[CLASH]]
            both = np.int64(weights[assumption, fact]) + np.int64(weights[assumption, fact ^ 1])
            outcomes[assumption, CLASH_WEIGHT] = both
        if assumption & 1 and not mode & DYNAMIC:
            _close_cycles(links, trail, mode, outcomes[assumption])
        if len(assumptions) > 1:
            take_back(links, trail, 0, mode)


@inlined
def _exhaust(links: Links, trail: Trail, assumption: int, mode: int, inner_mode: int) -> None:
    followed = note(trail, assumption, ASSUMED, 0)
    while followed < trail.ends[LENGTH]:
        spread(links, trail, followed, mode)
        if trail.ends[CLASH] >= 0 or not mode & PATTERNS:
            return
        followed = trail.ends[LENGTH]
        use_locked_candidates(links, trail)
        if followed == trail.ends[LENGTH]:
            use_pairs(links, trail)
        if followed == trail.ends[LENGTH] and inner_mode:
            use_inner_chains(links, trail, inner_mode)


@subroutine
def _close_cycles(links: Links, trail: Trail, mode: int, outcome: Numbers) -> None:
    """Look for a true fact whose rival, being false, forces the assumption again."""
    start = trail.fact[0] >> 1
    first, end = usable_groups(links, start, mode)
    for i in range(first, end):
        if trail.left[links.groups[i]] != 2:
            continue
        partner = trail.total[links.groups[i]] - start
        for j in range(links.rivals_at[partner], links.rivals_at[partner + 1]):
            at = trail.position[2 * links.rivals[j] + 1]
            if at <= 0:
                continue
            length = weight(trail, at) + 1
            is_shorter = outcome[CYCLE_LENGTH] == 0 or length < outcome[CYCLE_LENGTH]
            if is_shorter and _is_useful(links, trail, at, partner):
                outcome[CYCLE_LENGTH] = length
                outcome[CYCLE_TRUE], outcome[CYCLE_FALSE] = trail.fact[at], 2 * partner


@inlined
def _is_useful(links: Links, trail: Trail, last: int, partner: int) -> bool:
    """Whether a candidate in a cell off the cycle sees a true and a false fact for its digit."""
    if _rests_on(trail, last, trail.position[2 * partner]):
        return False
    for at in range(last + 1):
        if trail.fact[at] & 1 and _rests_on(trail, last, at):
            true = trail.fact[at] >> 1
            for i in range(links.rivals_at[true], links.rivals_at[true + 1]):
                victim = links.rivals[i]
                if links.cell[victim] != links.cell[partner] and _is_victim(
                    links, trail, last, partner, victim
                ):
                    return True
    return False


@inlined
def _is_victim(links: Links, trail: Trail, last: int, partner: int, victim: int) -> bool:
    sees_false = links.are_rivals[victim, partner]
    at = last
    while True:
        candidate = trail.fact[at] >> 1
        if links.cell[candidate] == links.cell[victim]:
            return False
        if at == 0:
            return sees_false
        if trail.how[at] == RIVAL:
            sees_false = sees_false or links.are_rivals[victim, candidate]
            at = trail.why[at]
        else:
            at = trail.position[2 * (trail.total[trail.why[at]] - candidate)]


@inlined
def _rests_on(trail: Trail, at: int, earlier: int) -> bool:
    return 0 <= earlier <= at and trail.ancestry[at, earlier >> 6] >> (earlier & 63) & 1 != 0


@kernel
def agree(
    weights: Weights, cases: Numbers, cases_at: Numbers, sums: Numbers, best: Numbers
) -> None:
    """For each list of cases, the least total weight of a fact that all force, and that fact."""
    for split in range(len(best)):
        if cases_at[split + 1] - cases_at[split] < 2:
            continue
        for fact in range(len(sums)):
            sums[fact] = 0
        for i in range(cases_at[split], cases_at[split + 1]):
            row = weights[cases[i]]
            for fact in range(len(sums)):
                sums[fact] += row[fact]
        least = UNREACHED
        for fact in range(len(sums)):
            least = min(least, sums[fact])
        if least < UNREACHED:
            for fact in range(len(sums)):
                if sums[fact] == least:
                    best[split, 0], best[split, 1] = least, fact
                    break
