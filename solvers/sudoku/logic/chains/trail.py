"""Follows an assumption breadth first, and keeps what each fact rests on.

The facts found so far stand in order on the *trail*. Row i of `ancestry` is a bitset of the trail
positions that fact i rests on, itself included. Their number is the fact's *weight*, which is how
the rating scale measures a chain.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....compiled.bits import popcount
from ....compiled.jit import inlined, subroutine
from .links import Links, Numbers

# A mode is a sum of these.
BY_CELL = 1  # a cell with one digit left takes it
BY_HOUSE = 2  # a digit with one place left takes it; without BY_CELL, no other digit is touched
DYNAMIC = 4  # false candidates are rubbed out, so several together can force a fact
STOP_AT_CLASH = 8
PATTERNS = 16  # locked candidates, pairs and X-wings apply to what is left
CASES = 32  # a group with no candidate left is a clash

# How a fact came about, and what `why` then holds.
ASSUMED = 0
RIVAL = 1  # the true fact's position
LAST = 2  # the group that it is the last of
LOCKED = 3  # the group whose candidates are all its rivals
PAIRED = 4  # the first of the pattern's two groups, the second being in `also`
NESTED = 5  # nothing; the inner chain's weight is in `also`

LENGTH, CLASH = 0, 1


class Trail(NamedTuple):
    ends: Numbers  # the trail's LENGTH, and the position of the first fact to CLASH, or -1
    position: Numbers  # of each fact, or -1
    fact: Numbers
    how: Numbers
    why: Numbers
    also: Numbers
    rubbed_out: NDArray[np.bool_]
    ancestry: NDArray[np.int64]  # the last row is spare
    left: Numbers  # how many of a group's candidates are not rubbed out
    total: Numbers  # their sum, which names the last one


def empty_trail(links: Links) -> Trail:
    facts = 2 * len(links.cell)
    running = np.concatenate(([0], links.members.cumsum()))
    fact, how, why, also = np.zeros((4, facts), np.int32)
    return Trail(
        np.array([0, -1], np.int32),
        np.full(facts, -1, np.int32),
        fact,
        how,
        why,
        also,
        np.zeros(facts, np.bool_),
        np.empty((facts + 1, facts // 64 + 1), np.int64),
        np.diff(links.members_at),
        np.diff(running[links.members_at]).astype(np.int32),
    )


@inlined
def note(trail: Trail, fact: int, how: int, why: int) -> int:
    """Put a new fact on the trail, and give its position."""
    at = trail.ends[LENGTH]
    trail.ends[LENGTH] = at + 1
    trail.position[fact], trail.fact[at], trail.how[at], trail.why[at] = at, fact, how, why
    for word in range(at >> 6):
        trail.ancestry[at, word] = 0
    trail.ancestry[at, at >> 6] = 1 << (at & 63)
    if trail.position[fact ^ 1] >= 0 and trail.ends[CLASH] < 0:
        trail.ends[CLASH] = at
    return at


@inlined
def rest_on(trail: Trail, at: int, earlier: int) -> None:
    for word in range((earlier >> 6) + 1):
        trail.ancestry[at, word] |= trail.ancestry[earlier, word]


@inlined
def rest_on_losses(links: Links, trail: Trail, at: int, group: int) -> None:
    """The fact needs the group to have lost the candidates that it has."""
    for i in range(links.members_at[group], links.members_at[group + 1]):
        earlier = trail.position[2 * links.members[i]]
        if earlier >= 0 and links.members[i] != trail.fact[at] >> 1:
            rest_on(trail, at, earlier)


@inlined
def weight(trail: Trail, at: int) -> int:
    count = 0
    for word in range((at >> 6) + 1):
        count += popcount(trail.ancestry[at, word])
    return count


@subroutine
def spread(links: Links, trail: Trail, first: int, mode: int) -> None:
    """Follow the facts from position `first` on, until nothing more follows."""
    next_true = next_false = first
    while not (mode & STOP_AT_CLASH and trail.ends[CLASH] >= 0):
        if next_true < trail.ends[LENGTH]:
            if trail.fact[next_true] & 1:
                _rule_out_rivals(links, trail, next_true, mode)
            next_true += 1
        elif next_false < trail.ends[LENGTH]:
            if not trail.fact[next_false] & 1:
                _force_last_ones(links, trail, next_false, mode)
            next_false += 1
        else:
            return


@inlined
def _rule_out_rivals(links: Links, trail: Trail, at: int, mode: int) -> None:
    candidate = trail.fact[at] >> 1
    for i in range(links.rivals_at[candidate], links.rivals_at[candidate + 1]):
        rival = links.rivals[i]
        if trail.position[2 * rival] < 0 and (
            mode & BY_CELL or links.cell[rival] != links.cell[candidate]
        ):
            rest_on(trail, note(trail, 2 * rival, RIVAL, at), at)


@inlined
def _force_last_ones(links: Links, trail: Trail, at: int, mode: int) -> None:
    candidate = trail.fact[at] >> 1
    first, end = usable_groups(links, candidate, mode)
    trail.rubbed_out[at] = mode & DYNAMIC != 0
    for i in range(first, end):
        group = links.groups[i]
        left, last = trail.left[group] - 1, trail.total[group] - candidate
        if mode & DYNAMIC:
            trail.left[group], trail.total[group] = left, last
        if left == 1 and trail.position[2 * last + 1] < 0:
            rest_on_losses(links, trail, note(trail, 2 * last + 1, LAST, group), group)


@inlined
def usable_groups(links: Links, candidate: int, mode: int) -> tuple[int, int]:
    """The stretch of `links.groups` that the mode lets a false candidate act on."""
    own_cell = links.groups_at[candidate]
    end = links.groups_at[candidate + 1] if mode & BY_HOUSE else own_cell + 1
    return own_cell + (0 if mode & BY_CELL else 1), end


@inlined
def take_back(links: Links, trail: Trail, length: int, mode: int) -> None:
    """Shorten the trail, whose later facts were found in this mode, to one with no clash."""
    for at in range(length, trail.ends[LENGTH]):
        trail.position[trail.fact[at]] = -1
        if trail.rubbed_out[at]:
            trail.rubbed_out[at] = False
            candidate = trail.fact[at] >> 1
            first, end = usable_groups(links, candidate, mode)
            for i in range(first, end):
                trail.left[links.groups[i]] += 1
                trail.total[links.groups[i]] += candidate
    trail.ends[LENGTH], trail.ends[CLASH] = length, -1
