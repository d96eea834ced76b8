"""The product of a graph and an automaton, whose routes are the graph's paths, one for one.

A vertex of the product is a node of the graph together with a state: all that the rest of the path
depends on. An arc is an edge crossed from one vertex to another. A route never comes to a vertex
twice, so one encoding serves simple paths, trails and walks.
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

MOST_ARCS = 400_000


class PathTooLarge(InputError):
    """The model would take too much time and memory to build."""


class Arc(NamedTuple):
    tail: int
    head: int
    edge: int


@dataclass
class ProductGraph:
    """A route goes from vertex 0 to one of `finals`, which no arc leaves. It may be empty."""

    nodes: list[int] = field(default_factory=list)  # the node of each vertex
    arcs: list[Arc] = field(default_factory=list)
    finals: list[int] = field(default_factory=list)
    rivals: list[list[int]] = field(default_factory=list)  # a route takes at most one of each

    @cached_property
    def exits(self) -> list[list[Arc]]:
        exits: list[list[Arc]] = [[] for _ in self.nodes]
        for arc in paced(self.arcs):
            exits[arc.tail].append(arc)
        return exits

    @cached_property
    def steps_to_go(self) -> list[float]:
        return self.distances(lambda edge: 1)

    def distances(self, weight: Callable[[int], int]) -> list[float]:
        """For each vertex, the least weight of the arcs from it to a final vertex."""
        entries: list[list[Arc]] = [[] for _ in self.nodes]
        for arc in paced(self.arcs):
            entries[arc.head].append(arc)
        distances = [math.inf] * len(self.nodes)
        heap = [(0, vertex) for vertex in self.finals]
        while heap:
            distance, vertex = heapq.heappop(heap)
            if distances[vertex] == math.inf:
                checkpoint(vertex)
                distances[vertex] = distance
                for arc in entries[vertex]:
                    heapq.heappush(heap, (distance + weight(arc.edge), arc.tail))
        return distances


def product(
    graph: Graph,
    order: Dfa,
    start: int,
    goals: Collection[int],
    blocked: Collection[int],
    *,
    simple: bool = False,
) -> ProductGraph:
    """A vertex for each node and state of the automaton that some walk to a goal passes.

    With `simple`, it leaves out arcs that plainly return to a node.
    """

    def moves(vertex: tuple[int, int]) -> Iterable[tuple[tuple[int, int], int]]:
        node, state = vertex
        for edge in graph.exits[node] if node not in goals else ():
            head, after = graph.across(edge, node), order.cross(state, graph, edge, node)
            if after != DEAD and head not in blocked and not (simple and head in (node, start)):
                yield (head, after), edge

    if start in blocked:
        return ProductGraph()
    vertices, arcs = _explore((start, 0), moves)
    finals = [
        i for i, (at, state) in enumerate(vertices) if at in goals and state in order.accepting
    ]
    return ProductGraph([node for node, _ in vertices], arcs, finals)


def simple_paths(base: ProductGraph, max_length: float) -> ProductGraph:
    """The vertices are those of `base`, and those at one node are rivals."""
    steps = {0: 0}
    for arc in paced(base.arcs):  # they come in breadth-first order
        steps.setdefault(arc.head, steps[arc.tail] + 1)

    def moves(vertex: int) -> Iterable[tuple[int, int]]:
        for _, head, edge in base.exits[vertex]:
            if _in_reach(steps[vertex] + 1 + base.steps_to_go[head], max_length):
                yield head, edge

    return _unfold(base, 0, moves, lambda vertex: vertex, rivalry=lambda vertex: base.nodes[vertex])


def trails(base: ProductGraph, max_length: float) -> ProductGraph:
    """A vertex also remembers the edge that led to it, and those of one edge are rivals."""

    def moves(vertex: tuple[int, int | None]) -> Iterable[tuple[tuple[int, int], int]]:
        for _, head, edge in base.exits[vertex[0]]:
            if edge != vertex[1] and _in_reach(1 + base.steps_to_go[head], max_length):
                yield (head, edge), edge

    return _unfold(
        base, (0, None), moves, lambda vertex: vertex[0], rivalry=lambda vertex: vertex[1]
    )


def walks(base: ProductGraph, max_length: float) -> ProductGraph:
    """A vertex also remembers how many steps led to it, so the product has no cycle."""

    def moves(vertex: tuple[int, int]) -> Iterable[tuple[tuple[int, int], int]]:
        for _, head, edge in base.exits[vertex[0]]:
            if _in_reach(vertex[1] + 1 + base.steps_to_go[head], max_length):
                yield (head, vertex[1] + 1), edge

    return _unfold(base, (0, 0), moves, lambda vertex: vertex[0], rivalry=lambda vertex: vertex)


def _in_reach(length: float, max_length: float) -> bool:
    return length <= max_length and length < math.inf


def _unfold(
    base: ProductGraph,
    first: Hashable,
    moves: Callable[[Any], Iterable[tuple[Any, int]]],
    origin: Callable[[Any], int],
    rivalry: Callable[[Any], Hashable],
) -> ProductGraph:
    """The vertices that `moves` reaches, each a copy of its `origin` in `base`."""
    if not base.finals:
        return ProductGraph()
    vertices, arcs = _explore(first, moves)
    groups = defaultdict(list)
    for number, vertex in paced(enumerate(vertices)):
        groups[rivalry(vertex)].append(number)
    return ProductGraph(
        nodes=[base.nodes[origin(vertex)] for vertex in vertices],
        arcs=arcs,
        finals=[i for i, vertex in enumerate(vertices) if base.steps_to_go[origin(vertex)] == 0],
        rivals=[group for group in groups.values() if len(group) > 1],
    )


def _explore(
    first: Hashable, moves: Callable[[Any], Iterable[tuple[Any, int]]]
) -> tuple[Sequence[Any], list[Arc]]:
    vertices, numbers, arcs = [first], {first: 0}, []
    for tail, vertex in enumerate(vertices):
        checkpoint(tail)
        for after, edge in moves(vertex):
            if after not in numbers:
                numbers[after] = len(vertices)
                vertices.append(after)
            arcs.append(Arc(tail, numbers[after], edge))
        if len(arcs) > MOST_ARCS:
            raise PathTooLarge(f"the path's model would need more than {MOST_ARCS:,} variables")
    return vertices, arcs
