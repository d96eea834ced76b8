"""The weights of the true literals add up to at most a bound."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from ..literals import because, fail, infer, is_open, is_true, new_reason
from ..state import NONE, Engine, Propagator


@dataclass
class AtMost(Propagator):
    weights: list[int]  # positive, the heaviest first
    literals: list[int]
    bound: int

    def literals_watched(self) -> Iterable[int]:
        return self.literals

    def propagate(self, s: Engine) -> bool:
        s.work -= len(self.literals)
        slack = self.bound
        for term in range(len(self.literals)):
            if is_true(s, self.literals[term]):
                slack -= self.weights[term]
        if slack < 0:
            return fail(s, _true_literals(self, s, self.bound))
        # The lightest literal that no longer fits needs the longest reason, which serves for all.
        lightest = NONE
        for term in range(len(self.literals)):
            if self.weights[term] <= slack:
                break
            if is_open(s, self.literals[term]):
                lightest = term
        if lightest != NONE:
            reason = _true_literals(self, s, self.bound - self.weights[lightest])
            for term in range(lightest + 1):
                if is_open(s, self.literals[term]):
                    infer(s, self.literals[term] ^ 1, reason)
        return True


def _true_literals(c: AtMost, s: Engine, weight: int) -> int:
    """A reason made of just enough true literals to weigh more than this."""
    reason = new_reason(s)
    for term in range(len(c.literals)):
        if weight >= 0 and is_true(s, c.literals[term]):
            because(s, reason, c.literals[term])
            weight -= c.weights[term]
    return reason
