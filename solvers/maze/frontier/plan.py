"""Turns an order of links into steps, by giving each node a slot while it is on the frontier."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .graph import GOAL, START, Link, Tick, ticking

SLOT, LEFT = range(2)
# Longer than any path, yet safe to add up in 32 bits.
FAR = 1 << 28


@dataclass(frozen=True)
class SweepPlan:
    """`ends[step, side]` holds the SLOT of that end of the link, and how many links it has LEFT.

    The start and the goal hold slots 0 and 1 from the outset.
    """

    links: Sequence[Link]
    ends: NDArray[np.int64]
    slots: int

    @classmethod
    def following(cls, links: Sequence[Link], tick: Tick) -> SweepPlan:
        left = Counter(node for link in links for node in link.nodes)
        slot_of = {START: 0, GOAL: 1}
        vacant: list[int] = []
        ends = []
        for link in ticking(links, tick):
            for node in link.nodes:
                if node not in slot_of:
                    slot_of[node] = vacant.pop() if vacant else len(slot_of)
                left[node] -= 1
            ends.append([(slot_of[node], left[node]) for node in link.nodes])
            vacant += [slot_of.pop(node) for node in link.nodes if not left[node]]
        return cls(links, np.array(ends, np.int64), len(vacant))

    def distances_ahead(self, tick: Tick) -> NDArray[np.int32]:
        """For each step, the distances between slots along the links that come after it."""
        ahead = np.empty((len(self.links), self.slots, self.slots), np.int32)
        known = np.full((self.slots, self.slots), FAR, np.int32)
        for step in reversed(range(len(self.links))):
            tick()
            ahead[step] = known
            for slot, left in self.ends[step]:
                if not left:
                    known[slot, :] = known[:, slot] = FAR
                    known[slot, slot] = 0
            a, b = self.ends[step, :, SLOT]
            across = known[:, a, None] + self.links[step].length + known[b]
            known = np.minimum(known, np.minimum(across, across.T))
        return ahead
