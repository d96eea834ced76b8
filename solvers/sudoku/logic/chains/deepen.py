"""What a dynamic chain can still try when no single follows: small patterns, then inner chains."""

from __future__ import annotations

from ....compiled.bits import popcount, trailing_zeros
from ....compiled.jit import inlined, subroutine
from .links import Links
from .trail import (
    ASSUMED,
    CASES,
    CLASH,
    LAST,
    LENGTH,
    LOCKED,
    NESTED,
    PAIRED,
    Trail,
    note,
    rest_on,
    rest_on_losses,
    spread,
    take_back,
)


@inlined
def _is_open(trail: Trail, candidate: int) -> bool:
    return trail.position[2 * candidate] < 0


@inlined
def _first_open(links: Links, trail: Trail, group: int) -> int:
    for i in range(links.members_at[group], links.members_at[group + 1]):
        if _is_open(trail, links.members[i]):
            return links.members[i]
    return -1


@inlined
def _has_shrunk(links: Links, trail: Trail, group: int) -> bool:
    return trail.left[group] < links.members_at[group + 1] - links.members_at[group]


@subroutine
def use_locked_candidates(links: Links, trail: Trail) -> None:
    """A rival of all that is left of a group is false."""
    for group in range(len(trail.left)):
        if trail.left[group] < 2 or not _has_shrunk(links, trail, group):
            continue
        first = _first_open(links, trail, group)
        if first < 0 or links.groups[links.groups_at[first]] == group:  # cells lock nothing
            continue
        for i in range(links.rivals_at[first], links.rivals_at[first + 1]):
            victim = links.rivals[i]
            if _is_open(trail, victim) and _rivals_all_open(links, trail, victim, group):
                rest_on_losses(links, trail, note(trail, 2 * victim, LOCKED, group), group)


@inlined
def _rivals_all_open(links: Links, trail: Trail, candidate: int, group: int) -> bool:
    for i in range(links.members_at[group + 1] - 1, links.members_at[group] - 1, -1):
        member = links.members[i]
        if not links.are_rivals[candidate, member] and _is_open(trail, member):
            return False
    return True


@subroutine
def use_pairs(links: Links, trail: Trail) -> None:
    """Naked pairs, hidden pairs and X-wings, which are one pattern.

    Of groups {a, b} and {c, d}, where a rivals c and b rivals d, one of a and c is true.
    """
    for group in range(len(trail.left)):
        if trail.left[group] != 2 or not _has_shrunk(links, trail, group):
            continue
        a = _first_open(links, trail, group)
        if a < 0:
            continue
        b = trail.total[group] - a
        for i in range(links.rivals_at[a], links.rivals_at[a + 1]):
            c = links.rivals[i]
            if c == b or not _is_open(trail, c):
                continue
            for j in range(links.groups_at[c], links.groups_at[c + 1]):
                other = links.groups[j]
                d = trail.total[other] - c
                if trail.left[other] == 2 and d != a and links.are_rivals[b, d]:
                    _rule_out_common_rivals(links, trail, a, int(c), group, other)
                    _rule_out_common_rivals(links, trail, b, d, group, other)


@inlined
def _rule_out_common_rivals(
    links: Links, trail: Trail, one: int, two: int, group: int, other: int
) -> None:
    for i in range(links.rivals_at[one], links.rivals_at[one + 1]):
        victim = links.rivals[i]
        if links.are_rivals[two, victim] and _is_open(trail, victim):
            at = note(trail, 2 * victim, PAIRED, group)
            trail.also[at] = other
            rest_on_losses(links, trail, at, group)
            rest_on_losses(links, trail, at, other)


@subroutine
def use_inner_chains(links: Links, trail: Trail, mode: int) -> None:
    """Assume each undecided candidate in turn; those that end in a clash are false."""
    spare = len(trail.fact)
    for candidate in range(len(links.cell)):
        if trail.position[2 * candidate] >= 0 or trail.position[2 * candidate + 1] >= 0:
            continue
        base = note(trail, 2 * candidate + 1, ASSUMED, 0)
        spread(links, trail, base, mode)
        if mode & CASES and trail.ends[CLASH] < 0:
            _clash_on_an_empty_group(links, trail, base)
        clash = trail.ends[CLASH]
        if clash >= 0:
            for word in range(trail.ancestry.shape[1]):
                trail.ancestry[spare, word] = 0
            rest_on(trail, spare, clash)
            rest_on(trail, spare, trail.position[trail.fact[clash] ^ 1])
        take_back(links, trail, base, mode)
        if clash >= 0:
            _note_refuted(trail, candidate, spare)


@inlined
def _clash_on_an_empty_group(links: Links, trail: Trail, first: int) -> None:
    for at in range(first, trail.ends[LENGTH]):
        candidate = trail.fact[at] >> 1
        for i in range(links.groups_at[candidate], links.groups_at[candidate + 1]):
            group = links.groups[i]
            if _first_open(links, trail, group) < 0:
                rest_on_losses(links, trail, note(trail, 2 * candidate + 1, LAST, group), group)
                return


@inlined
def _note_refuted(trail: Trail, candidate: int, proof: int) -> None:
    """The proof's outer facts become the new fact's ancestors, and the rest its inner weight."""
    at = note(trail, 2 * candidate, NESTED, 0)
    trail.also[at] = 0
    for word in range(trail.ancestry.shape[1]):
        bits = trail.ancestry[proof, word]
        outer = 0 if word > at >> 6 else bits if word < at >> 6 else bits & ~(-1 << (at & 63))
        trail.also[at] += popcount(bits ^ outer)
        if outer:
            trail.ancestry[at, word] |= outer


@inlined
def inner_weight(trail: Trail, at: int) -> int:
    """The weight of the inner chains that a fact rests on."""
    total = 0
    for word in range((at >> 6) + 1):
        bits = trail.ancestry[at, word]
        while bits:
            ancestor = 64 * word + trailing_zeros(bits)
            bits &= bits - 1
            if trail.how[ancestor] == NESTED:
                total += int(trail.also[ancestor])
    return total
