"""No two integers are equal, as far as their bounds show.

Where k of them lie within k values, they use all of those: a Hall interval, which the others must
stay out of. A fixed integer is the smallest case.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from ..integers import because_max, because_min, get_max, get_min, set_min
from ..literals import new_reason
from ..state import DEAR, Engine, Propagator


@dataclass
class HallIntervals(Propagator):
    """It raises lower bounds. A second one, on the negatives, lowers the upper bounds."""

    views: list[int]  # it keeps them sorted by their upper bounds

    def priority(self) -> int:
        return DEAR

    def views_watched(self) -> Iterable[int]:
        return (*self.views, *(view ^ 1 for view in self.views))

    def propagate(self, s: Engine) -> bool:
        _sort_by_max(self.views, s)
        count = len(self.views)
        s.work -= count * count // 4
        for first in self.views:
            low, inside = get_min(s, first), 0
            if get_max(s, first) - low >= count:
                continue
            for index in range(count):
                if get_min(s, self.views[index]) < low:
                    continue
                inside += 1
                high = get_max(s, self.views[index])
                if high - low >= inside + count - 1 - index:  # too few are left to fill it
                    break
                if inside > high - low and not _keep_out(self, s, low, high, index + 1):
                    return False
        return True


def _keep_out(c: HallIntervals, s: Engine, low: int, high: int, stop: int) -> bool:
    """Push the later views past an interval that is filled by some of those before `stop`."""
    for index in range(stop, len(c.views)):
        x = c.views[index]
        if low <= get_min(s, x) <= high:
            reason = new_reason(s)
            for member in range(stop):
                if get_min(s, c.views[member]) >= low:
                    because_min(s, reason, c.views[member], low)
                    because_max(s, reason, c.views[member], high)
            because_min(s, reason, x, low)
            if not set_min(s, x, high + 1, reason):
                return False
    return True


def _sort_by_max(views: list[int], s: Engine) -> None:
    """An insertion sort, which is quick since the order changes little between calls."""
    for index in range(1, len(views)):
        x, place = views[index], index
        while place > 0 and get_max(s, views[place - 1]) > get_max(s, x):
            views[place] = views[place - 1]
            place -= 1
        views[place] = x
