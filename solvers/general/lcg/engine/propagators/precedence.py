"""While a guard holds, `before + gap <= after`.

Precedences in a cycle would raise each other's bounds a step at a time, through a domain of any
width. So they share a record of what last raised each view, and now and then look for a cycle.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from ..integers import because_max, because_min, get_max, get_min, set_min
from ..literals import because, fail, infer, is_false, is_true, new_reason
from ..state import Engine, Propagator

# The record of a view: how often it has been raised, and the precedence that last did so.
_RAISES, _SOURCE, _GAP, _GUARD = range(4)
RECORD = 4
_RAISES_BETWEEN_CHECKS = 16


@dataclass
class Precedence(Propagator):
    before: int
    gap: int
    after: int
    guard: int
    records: list[int]

    def literals_watched(self) -> Iterable[int]:
        return (self.guard,)

    def views_watched(self) -> Iterable[int]:
        return (self.before, self.after ^ 1)

    def propagate(self, s: Engine) -> bool:
        if is_true(s, self.guard):
            return _push(self, s, self.before, self.after) and _push(
                self, s, self.after ^ 1, self.before ^ 1
            )
        latest = get_max(s, self.after)
        if is_false(s, self.guard) or get_min(s, self.before) + self.gap <= latest:
            return True
        reason = new_reason(s)
        start = because_min(s, reason, self.before, latest - self.gap + 1)
        because_max(s, reason, self.after, start + self.gap - 1)
        return infer(s, self.guard ^ 1, reason)


def _push(c: Precedence, s: Engine, source: int, view: int) -> bool:
    earliest = min(get_min(s, source) + c.gap, get_max(s, view) + 1)
    if earliest <= get_min(s, view):
        return True
    records, record = c.records, RECORD * view
    records[record + _SOURCE], records[record + _GAP] = source, c.gap
    records[record + _GUARD] = c.guard
    records[record + _RAISES] += 1
    if records[record + _RAISES] % _RAISES_BETWEEN_CHECKS == 0 and not _check_cycle(c, s, view):
        return False
    reason = new_reason(s)
    because(s, reason, c.guard)
    because_min(s, reason, source, earliest - c.gap)
    return set_min(s, view, earliest, reason)


def _check_cycle(c: Precedence, s: Engine, start: int) -> bool:
    """Fail if the records lead back to the start, by precedences that hold and add up to a gain."""
    raises = c.records[RECORD * start + _RAISES]
    reason, view, gain = new_reason(s), start, 0
    for _ in range(raises & -raises):  # a walk twice as long comes half as often
        record = RECORD * view
        if c.records[record + _RAISES] == 0 or not is_true(s, c.records[record + _GUARD]):
            break
        because(s, reason, c.records[record + _GUARD])
        gain += c.records[record + _GAP]
        view = c.records[record + _SOURCE]
        if view == start or abs(gain) > 2**61:
            return view != start or gain <= 0 or fail(s, reason)
    return True
