"""Tells at a glance when no pattern on a single digit can rule anything out.

A *placement* puts the digit once in each house that lacks it. Fish, strong links and nishio only
ever remove a pencil mark that is in no placement, and on a hard board most digits have none.
"""

from functools import lru_cache

from .layout import Layout
from .sets import members, only

# A large grid can have too many partial placements to try.
_MOST_STEPS = 2000


@lru_cache(maxsize=1 << 10)
def may_lose_a_spot(layout: Layout, spots: int) -> bool:
    """False only if each of a digit's places is part of some placement."""
    houses = [house.bits for house in layout.houses if house.bits & spots]
    unplaced, steps = spots, 0
    while unplaced:
        first = only(unplaced)
        stack = [(1 << first, spots & ~layout.peers[first], 0)]
        while True:
            if not stack or (steps := steps + 1) > _MOST_STEPS:
                return True
            chosen, free, at = stack.pop()
            while at < len(houses) and houses[at] & chosen:
                at += 1
            if at == len(houses):
                break
            options = free & houses[at]
            # The last is tried first, and a place that is in no placement yet saves a round.
            for cell in members(options & ~unplaced) + members(options & unplaced):
                stack.append((chosen | 1 << cell, free & ~layout.peers[cell], at + 1))
        unplaced &= ~chosen
    return False
