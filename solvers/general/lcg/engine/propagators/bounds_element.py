"""The target equals the item whose choice is true. Clauses make exactly one choice true."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from ..integers import because_max, because_min, get_max, get_min, set_max, set_min
from ..literals import because, infer, is_false, is_true, new_reason
from ..state import Engine, Propagator


@dataclass
class BoundsElement(Propagator):
    """It says that the target is at least that item. A second one, on the negatives, is needed."""

    choices: list[int]
    items: list[int]
    target: int

    def literals_watched(self) -> Iterable[int]:
        return (*self.choices, *(choice ^ 1 for choice in self.choices))

    def views_watched(self) -> Iterable[int]:
        return (*self.items, self.target ^ 1)

    def propagate(self, s: Engine) -> bool:
        s.work -= len(self.items)
        most = get_max(s, self.target)
        least = most + 1
        for index in range(len(self.items)):
            choice, item = self.choices[index], self.items[index]
            if is_false(s, choice):
                continue
            least = min(least, get_min(s, item))
            if get_min(s, item) > most:
                reason = new_reason(s)
                because_max(s, reason, self.target, because_min(s, reason, item, most + 1) - 1)
                if not infer(s, choice ^ 1, reason):
                    return False
            elif is_true(s, choice) and get_max(s, item) > most:
                reason = new_reason(s)
                because(s, reason, choice)
                because_max(s, reason, self.target, most)
                if not set_max(s, item, most, reason):
                    return False
        if least <= get_min(s, self.target):
            return True
        reason = new_reason(s)
        for index in range(len(self.items)):
            if get_min(s, self.items[index]) >= least:
                because_min(s, reason, self.items[index], least)
            else:
                because(s, reason, self.choices[index] ^ 1)
        return set_min(s, self.target, least, reason)
