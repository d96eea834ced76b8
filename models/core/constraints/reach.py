"""The component of one node, as a variable for each node that may be in it."""

from __future__ import annotations

from collections.abc import Callable

from .base import Rewriter
from .forest import Adjacency, parents

# A literal for each node and number of steps propagates best, but past this there are too many.
_MOST_LAYERS = 16


def ball(around: Adjacency, source: int, steps: int, may_join: Callable[[int], bool]) -> list[int]:
    """The source, and then the nodes that it can reach in so many steps through those allowed."""
    found, layer = {source: None}, [source]
    while layer and (steps := steps - 1) >= 0:
        beyond = {other for node in layer for other, _ in around[node] if other not in found}
        layer = sorted(filter(may_join, beyond))
        found |= dict.fromkeys(layer)
    return list(found)


def members(around: Adjacency, nodes: list[int], steps: int, out: Rewriter) -> dict[int, int]:
    """Keep a component within its source's `ball`, and say which of those nodes are in it.

    Two nodes of one component must be linked wherever they are neighbours.
    """
    places = {node: place for place, node in enumerate(nodes)}
    member = [out.constant(1), *(out.new_boolean() for _ in nodes[1:])]
    inside: Adjacency = [[] for _ in nodes]
    for place, node in enumerate(nodes):
        for other, link in around[node]:
            if (beside := places.get(other)) is None:
                out.clause(~member[place], ~link)
                continue
            inside[place].append((beside, link))
            out.clause(~member[place], ~link, member[beside])
            if place < beside:
                out.clause(~member[place], ~member[beside], link)
    if steps <= _MOST_LAYERS:
        _reach_by_layers(inside, member, steps, out)
    else:
        parents(inside, [member[0], *(~each for each in member[1:])], out)
    return dict(zip(nodes, member, strict=True))


def _reach_by_layers(around: Adjacency, member: list[int], steps: int, out: Rewriter) -> None:
    """Make each member reach node 0 through members. A layer is where a walk that long may end."""
    layers = [[0]]
    for _ in range(steps):
        layers.append(sorted({other for node in layers[-1] for other, _ in around[node]} - {0}))
    last = {node: taken for taken, layer in enumerate(layers) for node in layer}
    reached = {0: member[0]}  # whether a node is a member, and no farther than the steps so far
    for taken, layer in enumerate(layers[1:], 1):
        now = {node: member[node] if last[node] == taken else out.new_boolean() for node in layer}
        for node, is_near in now.items():
            ways = [reached[other] for other, _ in around[node] if other in reached]
            out.clause(~is_near, *ways)
            out.clause(~is_near, member[node])
            for way in ways if out.keeps_counts else ():
                out.clause(~way, ~member[node], is_near)
        reached |= now
