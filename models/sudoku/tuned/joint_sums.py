"""Adds up sums that say more together than apart, such as little killers side by side.

Apart, each may take the highest digits of every box that it crosses. Together they have many cells
in one box, and those must differ.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations

from ..grids import Cells

# A set of cells, one bit each, and the total of their digits.
Area = tuple[int, int]

# A sum whose cells have more room than this to rise or fall, on average, prunes too little.
_MOST_SLACK = 1.5
_MOST_SUMS = 40


def joint_sums(sums: Sequence[Area], houses: Sequence[Cells], digits: range) -> Iterator[Area]:
    """Join two sums that share no cell, the tightest first, while that gives a tighter one."""
    masks = [sum(1 << cell for cell in house) for house in houses]
    known: dict[Area, float] = {}

    def slack(area: Area) -> float:
        if area not in known:
            known[area] = _slack(area, masks, digits)
        return known[area]

    pool = list(sums[:_MOST_SUMS])
    while options := [
        (slack(both), both, a, b)
        for a, b in combinations(pool, 2)
        if not a[0] & b[0] and slack(both := (a[0] | b[0], a[1] + b[1])) < min(slack(a), slack(b))
    ]:
        _, both, a, b = min(options)
        pool = [both, *(each for each in pool if each not in (a, b))]
    yield from (each for each in pool if each not in sums and slack(each) <= _MOST_SLACK)


def _slack(area: Area, houses: Sequence[int], digits: range) -> float:
    """How far the total is from the nearer of its least and its most, for each cell."""
    (left, total), least, most = area, 0, 0
    while left:
        group = max([left & house for house in houses], key=int.bit_count)
        least += sum(digits[: group.bit_count()])
        most += sum(digits[-group.bit_count() :])
        left ^= group
    return min(total - least, most - total) / area[0].bit_count()
