"""While a guard holds, a weighted sum of integers is at most a bound."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from ..integers import because_min, get_max, get_min, set_max
from ..literals import because, infer, is_false, is_true, new_reason
from ..state import CHEAP, MEDIUM, NONE, Engine, Propagator

_LONG = 8


@dataclass
class SumAtMost(Propagator):
    weights: list[int]  # positive; a view may be a negative
    views: list[int]
    bound: int
    guard: int

    def priority(self) -> int:
        return MEDIUM if len(self.views) > _LONG else CHEAP

    def literals_watched(self) -> Iterable[int]:
        return (self.guard,)

    def views_watched(self) -> Iterable[int]:
        return self.views

    def propagate(self, s: Engine) -> bool:
        if is_false(s, self.guard):
            return True
        s.work -= len(self.views)
        slack = self.bound
        for term in range(len(self.views)):
            slack -= self.weights[term] * get_min(s, self.views[term])
        if slack < 0:
            return infer(s, self.guard ^ 1, _other_minima(self, s, NONE, -slack - 1))
        if not is_true(s, self.guard):
            return True
        shared = NONE
        for term in range(len(self.views)):
            weight, x = self.weights[term], self.views[term]
            if weight * (get_max(s, x) - get_min(s, x)) <= slack:
                continue
            # A reason for each term of a long sum would take quadratic time.
            if len(self.views) > _LONG and get_min(s, x) == s.root_lower[x]:
                if shared == NONE:
                    shared = _other_minima(self, s, term, 0)
                reason = shared
            else:
                reason = _other_minima(self, s, term, weight - 1 - slack % weight)
            if not set_max(s, x, get_min(s, x) + slack // weight, reason):
                return False
        return True


def _other_minima(c: SumAtMost, s: Engine, skipped: int, spare: int) -> int:
    """The lower bounds of the other terms, weakened by as much as `spare` in all."""
    s.work -= len(c.views)
    reason = new_reason(s)
    if skipped != NONE:
        because(s, reason, c.guard)
    for term in range(len(c.views)):
        weight, x = c.weights[term], c.views[term]
        if term != skipped:
            needed = get_min(s, x) - (spare // weight if spare >= weight else 0)
            spare -= weight * (get_min(s, x) - because_min(s, reason, x, needed))
    return reason
