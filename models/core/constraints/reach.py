"""The component of one node, as a literal for each node that may be in it."""

from __future__ import annotations

from collections.abc import Callable

from .base import Rewriter
from .forest import Adjacency


def layers(
    around: Adjacency, source: int, most_steps: int, may_join: Callable[[int, int], bool]
) -> list[list[int]]:
    """For each number of steps from 1, the other nodes at which a walk that long may end."""
    found = [[source]]
    while len(found) <= most_steps and found[-1]:
        beyond = {b for a in found[-1] for b, _ in around[a]} - {source}
        found.append([node for node in sorted(beyond) if may_join(source, node)])
    return found[1:]


def members(
    around: Adjacency, source: int, walks: list[list[int]], out: Rewriter
) -> dict[int, int]:
    """Keep the source's component within its `layers`, and say which nodes are in it.

    Two nodes of one component must be linked wherever they are neighbours.
    """
    member = {node: out.new_boolean() for node in sorted({n for layer in walks for n in layer})}
    member[source] = out.constant(1)
    for node, is_in in member.items():
        for other, link in around[node]:
            out.clause(~is_in, ~link, *([member[other]] if other in member else []))
            if node < other and other in member:
                out.clause(~is_in, ~member[other], link)
    last = {node: steps for steps, layer in enumerate(walks) for node in layer}
    reached = {source: member[source]}  # whether a node is in it, within the steps taken so far
    for steps, layer in enumerate(walks):
        now = {n: member[n] if last[n] == steps else out.new_boolean() for n in layer}
        for node, is_near in now.items():
            ways = [reached[other] for other, _ in around[node] if other in reached]
            out.clause(~is_near, *ways)
            out.clause(~is_near, member[node])
            for way in ways if out.keeps_counts else ():
                out.clause(~way, ~member[node], is_near)
        reached |= now
    return member
