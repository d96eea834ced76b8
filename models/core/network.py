"""Networks of stops, whose routes are the paths of a graph, one for one.

A stop stands at a node of the graph and remembers what the rest of the path depends on. A route
never comes to a stop twice, so one encoding serves simple paths, trails and walks.
"""

from __future__ import annotations

import heapq
import math
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from ..errors import InputError
from .checkpoints import checkpoint, paced
from .dfa import DEAD, Dfa
from .graph import Graph

MOST_LINKS = 400_000


class TooLarge(InputError):
    """The model would take too much time and memory to build."""


class Link(NamedTuple):
    tail: int
    head: int
    edge: int


@dataclass
class Network:
    """A route goes from stop 0 to one of `finals`, which no link leaves. It may have no stops."""

    nodes: list[int] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    finals: list[int] = field(default_factory=list)
    rivals: list[list[int]] = field(default_factory=list)  # a route takes at most one of each

    @cached_property
    def exits(self) -> list[list[Link]]:
        exits: list[list[Link]] = [[] for _ in self.nodes]
        for link in paced(self.links):
            exits[link.tail].append(link)
        return exits

    @cached_property
    def steps_to_go(self) -> list[float]:
        return self.distances(lambda edge: 1)

    def distances(self, weight: Callable[[int], int]) -> list[float]:
        """For each stop, the least weight of the links from it to a final stop."""
        entries: list[list[Link]] = [[] for _ in self.nodes]
        for link in paced(self.links):
            entries[link.head].append(link)
        distances = [math.inf] * len(self.nodes)
        heap = [(0, stop) for stop in self.finals]
        while heap:
            distance, stop = heapq.heappop(heap)
            if distances[stop] == math.inf:
                checkpoint(stop)
                distances[stop] = distance
                for link in entries[stop]:
                    heapq.heappush(heap, (distance + weight(link.edge), link.tail))
        return distances


def product(
    graph: Graph,
    order: Dfa,
    start: int,
    goals: Collection[int],
    blocked: Collection[int],
    *,
    simple: bool = False,
) -> Network:
    """A stop for each node and state of the automaton that some walk to a goal passes.

    With `simple`, it leaves out links that plainly return to a node.
    """

    def moves(stop: tuple[int, int]) -> Iterable[tuple[tuple[int, int], int]]:
        node, state = stop
        for edge in graph.exits[node] if node not in goals else ():
            head, after = graph.across(edge, node), order.step(state, graph.types[edge])
            if after != DEAD and head not in blocked and not (simple and head in (node, start)):
                yield (head, after), edge

    if start in blocked:
        return Network()
    stops, links = _explore((start, 0), moves)
    finals = [i for i, (at, state) in enumerate(stops) if at in goals and state in order.accepting]
    return Network([node for node, _ in stops], links, finals)


def simple_paths(base: Network, max_length: float) -> Network:
    """Stops are the product's, and those at one node are rivals."""
    steps = {0: 0}
    for link in paced(base.links):  # they come in breadth-first order
        steps.setdefault(link.head, steps[link.tail] + 1)

    def moves(stop: int) -> Iterable[tuple[int, int]]:
        for _, head, edge in base.exits[stop]:
            if _in_reach(steps[stop] + 1 + base.steps_to_go[head], max_length):
                yield head, edge

    return _unfold(base, 0, moves, lambda stop: stop, rivalry=lambda stop: base.nodes[stop])


def trails(base: Network, max_length: float) -> Network:
    """A stop also remembers the edge that led to it, and those of one edge are rivals."""

    def moves(stop: tuple[int, int | None]) -> Iterable[tuple[tuple[int, int], int]]:
        for _, head, edge in base.exits[stop[0]]:
            if edge != stop[1] and _in_reach(1 + base.steps_to_go[head], max_length):
                yield (head, edge), edge

    return _unfold(base, (0, None), moves, lambda stop: stop[0], rivalry=lambda stop: stop[1])


def walks(base: Network, max_length: float) -> Network:
    """A stop also remembers how many steps led to it, so the network has no cycle."""

    def moves(stop: tuple[int, int]) -> Iterable[tuple[tuple[int, int], int]]:
        for _, head, edge in base.exits[stop[0]]:
            if _in_reach(stop[1] + 1 + base.steps_to_go[head], max_length):
                yield (head, stop[1] + 1), edge

    return _unfold(base, (0, 0), moves, lambda stop: stop[0], rivalry=lambda stop: stop)


def _in_reach(length: float, max_length: float) -> bool:
    return length <= max_length and length < math.inf


def _unfold(
    base: Network,
    first: Hashable,
    moves: Callable[[Any], Iterable[tuple[Any, int]]],
    origin: Callable[[Any], int],
    rivalry: Callable[[Any], Hashable],
) -> Network:
    """The stops that `moves` reaches, each a copy of its `origin` in `base`."""
    if not base.finals:
        return Network()
    stops, links = _explore(first, moves)
    groups = defaultdict(list)
    for number, stop in paced(enumerate(stops)):
        groups[rivalry(stop)].append(number)
    return Network(
        nodes=[base.nodes[origin(stop)] for stop in stops],
        links=links,
        finals=[i for i, stop in enumerate(stops) if base.steps_to_go[origin(stop)] == 0],
        rivals=[group for group in groups.values() if len(group) > 1],
    )


def _explore(
    first: Hashable, moves: Callable[[Any], Iterable[tuple[Any, int]]]
) -> tuple[Sequence[Any], list[Link]]:
    stops, numbers, links = [first], {first: 0}, []
    for tail, stop in enumerate(stops):
        checkpoint(tail)
        for after, edge in moves(stop):
            if after not in numbers:
                numbers[after] = len(stops)
                stops.append(after)
            links.append(Link(tail, numbers[after], edge))
        if len(links) > MOST_LINKS:
            raise TooLarge(f"the path's model would need more than {MOST_LINKS:,} variables")
    return stops, links
