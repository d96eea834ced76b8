"""Sets as bits of an integer: bit d for the digit d, or bit c for the cell c."""

from collections.abc import Iterable
from functools import lru_cache


@lru_cache(maxsize=1 << 15)
def members(bits: int) -> tuple[int, ...]:
    found = []
    while bits:
        lowest = bits & -bits
        found.append(lowest.bit_length() - 1)
        bits ^= lowest
    return tuple(found)


def as_bits(items: Iterable[int]) -> int:
    bits = 0
    for item in items:
        bits |= 1 << item
    return bits


def only(bits: int) -> int:
    """The member of a set of one."""
    return bits.bit_length() - 1


@lru_cache(maxsize=1 << 14)
def confined(sets: tuple[int, ...], count: int, room: int) -> list[tuple[int, int]]:
    """Each choice of `count` sets that have `room` members between them, and those members.

    This one search finds naked subsets (cells confined to digits), hidden subsets (digits to
    cells), fish (rows to columns) and the bodies of wings. A set of one is a single, and left out.
    """
    usable = [(1 << i, each) for i, each in enumerate(sets) if 2 <= each.bit_count() <= room]
    choices = [(0, 0, 0)]
    for still_to_choose in reversed(range(count)):
        choices = [
            (chosen | index, wider, position + 1)
            for chosen, union, first in choices
            for position in range(first, len(usable) - still_to_choose)
            for index, each in (usable[position],)
            if (wider := union | each).bit_count() <= room
        ]
    return [(chosen, union) for chosen, union, _ in choices if union.bit_count() == room]
