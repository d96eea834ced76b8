"""The three passes that carry a layer of states over one link.

A *state* says how the links chosen so far meet the frontier. They form *fragments* of a path, and
all that matters later is where those end. Each frontier node has a *slot*, which is a field of
`bits` bits in the state's key, `keys[state]`. The low `role_bits` of a field are its node's role:

    FREE          no chosen link touches it
    FULL          it can take no more links
    ANCHORED      a fragment ends here, and at the start or the goal
    PAIRED + s    a fragment ends here, and at the node in slot s

Above the role, an end holds the tag that the next link must show there (see `graph.py`).

A state counts the choices that lead to it by their total length, from `spans[state, SHORTEST]` to
`spans[state, LONGEST]` in steps of `1 << stride`. Those counts are the rows of `counts` from
`rows[state]` on, each a number in base 2**LIMB_BITS with its lowest limb first. A state with no
rows is dead. State FINISHED has no key: it collects the paths that this link completes.

Each kernel works on the states from `begin` up to `end`, so that its caller can watch the clock.
"""

from typing import Any, TypeAlias

import numpy as np

from ...compiled.jit import inlined, kernel
from .plan import FAR, LEFT, SLOT

# Arrays of int64, int32 and bool. Their elements are plain numbers to Numba, though not to NumPy.
Ints: TypeAlias = Any
Indices: TypeAlias = Any
Flags: TypeAlias = Any

FREE, FULL, ANCHORED, PAIRED = range(4)
SHORTEST, LONGEST = range(2)
DEAD, FINISHED, OPEN = -1, 0, 1
LIMB_BITS = 62

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


@kernel
def branch(
    keys: Ints,
    spans: Indices,
    begin: int,
    end: int,
    bits: int,
    role_bits: int,
    ends: Ints,
    ways: Ints,
    length: int,
    required: Flags,
    may_finish: bool,
    new_keys: Ints,
    new_spans: Indices,
    size: int,
    table: Indices,
    children: Indices,
) -> int:
    """Find each state's children: without the link, and with it in each of its `ways`.

    Equal children merge through `table`, an open-addressed hash set of new states, of which there
    are `size`. Returns how many there are afterwards.
    """
    a, b = ends[0, SLOT], ends[1, SLOT]
    left_a, left_b = ends[0, LEFT], ends[1, LEFT]
    # No slices in this loop: Numba would count references to them.
    key = np.empty(keys.shape[1], np.int64)
    for state in range(np.uint64(begin), np.uint64(end)):
        is_dead = spans[state, SHORTEST] > spans[state, LONGEST]
        for choice in range(len(ways) + 1):
            for word in range(len(key)):
                key[word] = keys[state, word]
            child = DEAD if is_dead else OPEN
            if choice and not is_dead:
                child = _join(key, bits, role_bits, a, b, ways, choice - 1)
            if child == FINISHED:
                if not (may_finish and _nothing_loose(key, bits, required)):
                    child = DEAD
            elif (
                child == OPEN
                and _settle(key, bits, a, left_a, required[a])
                and _settle(key, bits, b, left_b, required[b])
            ):
                child = _intern(key, new_keys, size, table)
            else:
                child = DEAD
            children[state, choice] = child
            if child == DEAD:
                continue
            if child == size:
                new_spans[child, SHORTEST], new_spans[child, LONGEST] = FAR, -1
                size += 1
            added = length if choice else 0
            shortest, longest = spans[state, SHORTEST] + added, spans[state, LONGEST] + added
            new_spans[child, SHORTEST] = min(new_spans[child, SHORTEST], shortest)
            new_spans[child, LONGEST] = max(new_spans[child, LONGEST], longest)
    return size


@kernel
def trim(
    keys: Ints,
    spans: Indices,
    begin: int,
    end: int,
    bits: int,
    role_bits: int,
    distances: Indices,
    limit: int,
    stride: int,
    scratch: Ints,
    rows: Ints,
) -> None:
    """Drop the lengths that cannot finish within `limit`, and give rows to the others."""
    for state in range(begin, end):
        longest = min(spans[state, LONGEST], limit)
        if len(distances) and state != FINISHED and spans[state, SHORTEST] <= longest:
            needed = _length_needed(keys[state], bits, role_bits, distances, scratch)
            longest = max(-1, min(longest, limit - needed))
        spans[state, LONGEST] = longest
        rows[state + 1] = rows[state] + max(0, ((longest - spans[state, SHORTEST]) >> stride) + 1)


@kernel
def pour(
    spans: Indices,
    rows: Ints,
    counts: Ints,
    begin: int,
    end: int,
    children: Indices,
    length: int,
    stride: int,
    new_spans: Indices,
    new_rows: Ints,
    new_counts: Ints,
) -> bool:
    """Add each state's counts to its children's. False if a sum needs another limb."""
    for state in range(begin, end):
        for choice in range(children.shape[1]):
            child = children[state, choice]
            if child == DEAD:
                continue
            shortest = spans[state, SHORTEST] + (length if choice else 0)
            source = rows[state]
            target = new_rows[child] + ((shortest - new_spans[child, SHORTEST]) >> stride)
            for row in range(min(rows[state + 1] - source, new_rows[child + 1] - target)):
                old, new = np.uint64(source + row), np.uint64(target + row)
                carry = 0
                for limb in range(counts.shape[1]):
                    total = new_counts[new, limb] + counts[old, limb] + carry
                    new_counts[new, limb] = total & ((1 << LIMB_BITS) - 1)
                    carry = total >> LIMB_BITS
                if carry:
                    return False
    return True


@inlined
def _read(key: Ints, bits: int, slot: int) -> int:
    place = slot * bits
    return (key[np.uint64(place >> 6)] >> (place & 63)) & ((1 << bits) - 1)


@inlined
def _write(key: Ints, bits: int, slot: int, value: int, low_bits: int) -> None:
    """Replace the `low_bits` of a field."""
    place = slot * bits
    word, shift = np.uint64(place >> 6), place & 63
    key[word] = key[word] & ~(((1 << low_bits) - 1) << shift) | value << shift


@inlined
def _join(key: Ints, bits: int, role_bits: int, a: int, b: int, ways: Ints, way: int) -> int:
    """Choose the link between two slots. A way has the tags that it shows, then those it asks."""
    at_a, at_b = _read(key, bits, a), _read(key, bits, b)
    if at_a == FULL or at_b == FULL:
        return DEAD
    if (at_a != FREE and at_a >> role_bits != ways[way, 0]) or (
        at_b != FREE and at_b >> role_bits != ways[way, 1]
    ):
        return DEAD
    # The two ends of the fragment that the link becomes part of.
    far_a = PAIRED + a if at_a == FREE else at_a & ((1 << role_bits) - 1)
    far_b = PAIRED + b if at_b == FREE else at_b & ((1 << role_bits) - 1)
    if far_a == PAIRED + b:
        return DEAD  # It would close a cycle.
    _write(key, bits, a, ways[way, 2] << role_bits if at_a == FREE else FULL, bits)
    _write(key, bits, b, ways[way, 3] << role_bits if at_b == FREE else FULL, bits)
    if far_a != ANCHORED:
        _write(key, bits, far_a - PAIRED, far_b, role_bits)
    if far_b != ANCHORED:
        _write(key, bits, far_b - PAIRED, far_a, role_bits)
    return FINISHED if far_a == ANCHORED and far_b == ANCHORED else OPEN


@inlined
def _settle(key: Ints, bits: int, slot: int, links_left: int, required: bool) -> bool:
    """Forget what no longer matters about a node. False if the state has no future."""
    if links_left >= 2:
        return True
    field = _read(key, bits, slot)
    if field >= ANCHORED:
        return links_left == 1
    # One link cannot take a path through a free node, so it is as good as full. With none, the
    # node leaves the frontier and its slot is cleared for another.
    _write(key, bits, slot, FULL if links_left else FREE, bits)
    return field == FULL or not required


@inlined
def _nothing_loose(key: Ints, bits: int, required: Flags) -> bool:
    for slot in range(len(required)):
        field = _read(key, bits, slot)
        if field >= ANCHORED or (field == FREE and required[slot]):
            return False
    return True


@inlined
def _intern(key: Ints, keys: Ints, size: int, table: Indices) -> int:
    """The state that has this key. If there is none yet, it becomes state number `size`.

    The bits of an entry that its state does not need hold more of the hash, which spares most
    collisions a look at the other key.
    """
    mixed = np.uint64(0)
    for word in range(len(key)):
        mixed = (mixed ^ (mixed >> np.uint64(29)) ^ np.uint64(key[word])) * _GOLDEN
    hashed = np.int64(((mixed ^ (mixed >> np.uint64(32))) * _GOLDEN) >> np.uint64(33))
    mask = len(table) - 1
    place, mark = hashed & mask, hashed & ~mask
    while table[np.uint64(place)]:
        entry = table[np.uint64(place)]
        if entry & ~mask == mark:
            state, word = entry & mask, 0
            while word < len(key) and keys[np.uint64(state), word] == key[word]:
                word += 1
            if word == len(key):
                return state
        place = (place + 1) & mask
    table[np.uint64(place)] = mark | size
    for word in range(len(key)):
        keys[np.uint64(size), word] = key[word]
    return size


@inlined
def _length_needed(key: Ints, bits: int, role_bits: int, distances: Indices, scratch: Ints) -> int:
    """A lower bound on the length that the links ahead must add.

    They join the ends in pairs. So if each end has a radius, and no two that may be joined are
    nearer than their radii add up to, they add at least the sum of the radii. Diameters start at
    the distance to the nearest partner, and then each grows as far as the others let it.
    """
    slots, roles, diameters = scratch[0], scratch[1], scratch[2]
    ends = 0
    for slot in range(len(distances)):
        slots[ends], roles[ends] = slot, _read(key, bits, slot) & ((1 << role_bits) - 1)
        ends += roles[ends] >= ANCHORED
    if ends == 2:
        return distances[slots[0], slots[1]]
    total = 0
    for growing in range(2):
        for i in range(ends):
            room = 2 * FAR
            for j in range(ends):
                # A fragment cannot join itself, and the two anchored ones must be joined last.
                if roles[j] != roles[i] and roles[j] != PAIRED + slots[i]:
                    gap = distances[np.uint64(slots[i]), np.uint64(slots[j])]
                    room = min(room, 2 * gap - diameters[j] if growing else gap)
            diameters[i] = room
            total += room * growing
    return (total + 1) >> 1
