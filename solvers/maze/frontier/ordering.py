"""Searches for an order of links that keeps the frontier narrow, on which everything depends.

Every order here *eliminates* nodes one by one, taking all the links that each has left. They differ
in the order of the nodes: as the maze lists them, in sweeps between landmarks (which find the rows
of a lattice however it is numbered), and from beam searches of growing width.
"""

from __future__ import annotations

import heapq
import math
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, count, permutations

from .graph import GOAL, START, Link, Tick, links_around, ticking

# The factor by which a frontier node multiplies the states. It has fewer roles to choose from
# after its first link and before its last one.
_AFTER_FIRST, _BEFORE_LAST, _IN_BETWEEN, _START_OR_GOAL = map(math.log, (2.7, 2.9, 3.8, 1.6))
# The same for a beam, which knows only the frontier's nodes and the links that lead to them.
_PER_NODE, _PER_LINK = math.log(2.3), math.log(1.2)
# How many steps a beam expects its present frontier to last.
_FORESIGHT = 3
_LANDMARKS = 6
_HOPELESS = 600.0
# A beam's bit sets take memory in the square of the nodes.
_MOST_NODES_FOR_A_BEAM = 20_000

Neighbours = dict[int, list[int]]
Spend = Callable[[int], None]


@dataclass(frozen=True)
class EdgeOrder:
    """Links in order, with rough estimates of the states that it takes to get past each."""

    links: Sequence[Link]
    costs: Sequence[float]
    width: int

    @classmethod
    def of(cls, links: Sequence[Link], tick: Tick) -> EdgeOrder:
        left = Counter(node for link in links for node in link.nodes)
        factors: dict[int, float] = {}
        estimates, exponent, width = [], 0.0, 0
        for link in ticking(links, tick):
            for node in link.nodes:
                left[node] -= 1
                is_new = node not in factors
                exponent -= factors.pop(node, 0)
                if left[node]:
                    factors[node] = _factor(node, is_new, left[node])
                    exponent += factors[node]
            estimates.append(math.exp(min(exponent, _HOPELESS)))
            width = max(width, len(factors))
        return cls(links, list(accumulate(estimates, initial=0.0)), width)

    @property
    def cost(self) -> float:
        return self.costs[-1]

    def cost_after(self, steps: int) -> float:
        return self.cost - self.costs[steps]


class OrderSearch:
    """Holds the `best` order so far. Its effort is counted in steps of about a microsecond."""

    def __init__(self, links: Sequence[Link], tick: Tick) -> None:
        self._links, self._tick = links, tick
        self._neighbours = {
            node: list(dict.fromkeys(link.nodes[1] for link in around))
            for node, around in sorted(links_around(ticking(links, tick)).items())
        }
        self._spent = 0
        self._candidates = self._node_orders()
        self.best = EdgeOrder.of(links, tick)

    def improve(self, effort: float) -> EdgeOrder:
        """Search on until the effort spent in all reaches this."""
        while self._spent < effort and (nodes := next(self._candidates, None)):
            for each in (nodes, nodes[::-1]):
                order = EdgeOrder.of(_eliminating(each, self._links), self._tick)
                self._spend(3 * len(self._links))
                if order.cost < self.best.cost:
                    self.best = order
        return self.best

    def _spend(self, effort: int) -> None:
        self._spent += effort
        self._tick()

    def _node_orders(self) -> Iterator[list[int]]:
        neighbours = self._neighbours
        yield list(_distances(neighbours, START))
        beams = len(neighbours) <= _MOST_NODES_FOR_A_BEAM
        if beams:
            yield _beam(neighbours, [START], 1, self._spend)
        landmarks = _landmarks(neighbours)
        for a, b in permutations(landmarks.values(), 2):
            yield sorted(neighbours, key=lambda node: (a[node] - b[node], a[node]))
        for doublings in count(1) if beams else ():
            yield _beam(neighbours, list(neighbours), 4 << doublings, self._spend)
            for first in landmarks:
                yield _beam(neighbours, [first], 1 << doublings, self._spend)


def _factor(node: int, is_new: bool, links_left: int) -> float:
    if node in (START, GOAL):
        return _START_OR_GOAL
    return _AFTER_FIRST if is_new else _BEFORE_LAST if links_left == 1 else _IN_BETWEEN


def _eliminating(nodes: list[int], links: Sequence[Link]) -> list[Link]:
    """Each node's links in turn; first those to nodes that the frontier already holds."""
    rank = {node: place for place, node in enumerate(nodes)}
    pairs = [sorted((rank[link.nodes[0]], rank[link.nodes[1]])) for link in links]
    entry = list(range(len(nodes)))
    for early, late in pairs:
        entry[late] = min(entry[late], early)
    keys = [(early, entry[late] == early, late) for early, late in pairs]
    return [links[index] for index in sorted(range(len(links)), key=keys.__getitem__)]


def _distances(neighbours: Neighbours, source: int) -> dict[int, int]:
    """Hops from the source, nearest first."""
    hops, pending = {source: 0}, deque([source])
    while pending:
        node = pending.popleft()
        for other in neighbours[node]:
            if other not in hops:
                hops[other] = hops[node] + 1
                pending.append(other)
    return hops


def _landmarks(neighbours: Neighbours) -> dict[int, dict[int, int]]:
    """Some nodes far from one another, the corners if there are any, each with its distances."""
    found: dict[int, dict[int, int]] = {}
    gap = _distances(neighbours, START)
    for _ in range(_LANDMARKS):
        node = max(gap, key=lambda node: (gap[node], -len(neighbours[node])))
        hops = found[node] = _distances(neighbours, node)
        gap = {node: min(gap[node], hops[node]) for node in gap} if len(found) > 1 else hops
    return found


def _beam(neighbours: Neighbours, firsts: list[int], width: int, spend: Spend) -> list[int]:
    """Eliminate a node at a time, keeping the `width` most promising sets of eliminated nodes.

    Sets are bit masks. `reached` adds the frontier to the eliminated nodes, and `near` adds the
    frontier's neighbours, which are the other nodes worth eliminating next.
    """
    nodes = list(neighbours)
    index = {node: place for place, node in enumerate(nodes)}
    adjacent = [[index[other] for other in neighbours[node]] for node in nodes]
    closed = [sum(1 << j for j in [i, *others]) for i, others in enumerate(adjacent)]
    two_hops = closed[:]
    for i, others in enumerate(adjacent):
        for j in others:
            two_hops[i] |= closed[j]
    openings = sum(1 << index[node] for node in firsts)
    beam: list[tuple] = [(0.0, 0, 0, 0, 0, None)]
    for size in range(1, len(nodes) + 1):
        offers: dict[int, tuple] = {}
        for parent, (cost, gone, reached, near, cut, _) in enumerate(beam):
            choices = near & ~gone or openings
            spend(choices.bit_count() * (1 + len(nodes) // 1000))
            while choices:
                i = choices.bit_length() - 1
                choices ^= 1 << i
                new_cut = cut + len(adjacent[i]) - 2 * (closed[i] & gone).bit_count()
                frontier = (reached | closed[i]).bit_count() - size
                states = math.exp(min(frontier * _PER_NODE + new_cut * _PER_LINK, _HOPELESS))
                offer = (cost + _FORESIGHT * states, parent, i, cost + states, new_cut)
                if offer < offers.setdefault(new_gone := gone | 1 << i, offer):
                    offers[new_gone] = offer
        parents, beam = beam, []
        for _, parent, i, cost, cut in heapq.nsmallest(width, offers.values()):
            _, gone, reached, near, _, trail = parents[parent]
            sets = (gone | 1 << i, reached | closed[i], near | two_hops[i])
            beam.append((cost, *sets, cut, (i, trail)))
    order, trail = [], beam[0][-1]
    while trail:
        i, trail = trail
        order.append(nodes[i])
    return order[::-1]
