"""Spanning forests of a graph whose edges are switched by literals, for the graph constraints."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..partition import Partition
from .base import Rewriter
from .clause import Clause
from .linear import Linear

# Two nodes, and the literal that is true when the edge joins them.
Link = tuple[int, int, int]
# For each node, its neighbours, each with a literal.
Adjacency = list[list[tuple[int, int]]]


def leaders(size: int, edges: Iterable[tuple[int, int]]) -> list[int]:
    """For each node, the lowest node that these edges join it to."""
    partition = Partition()
    for edge in edges:
        partition.join(edge)
    return [partition.leader(node) for node in range(size)]


def adjacency(size: int, links: Iterable[Link]) -> Adjacency:
    around: Adjacency = [[] for _ in range(size)]
    for a, b, literal in links:
        if a != b:
            around[a].append((b, literal))
            around[b].append((a, literal))
    return around


def lowest_nodes(size: int, links: Sequence[Link], out: Rewriter) -> list[int]:
    """A literal for each node. Once `descents` leads to them, they mark each component's lowest."""
    labels = [out.new_variable(range(node + 1)) for node in range(size)]
    for a, b, literal in links:
        out.post_linear([(1, labels[a]), (-1, labels[b])], "==", 0, guard=literal)
    return [out.literal(out.expression(label) >= node) for node, label in enumerate(labels)]


def descents(around: Adjacency, roots: Sequence[int], out: Rewriter) -> Adjacency:
    """Make every node reach a root. Gives literals that say which neighbours are nearer to one.

    Each node gets its exact distance from the roots, so that links and roots fix all that is new.
    """
    depths = [out.new_variable(range(len(around))) for _ in around]
    nearer: Adjacency = [[] for _ in around]
    for node, neighbours in enumerate(around):
        out.post(Linear((1,), (depths[node],), "==", 0, guard=roots[node]))
        for other, link in neighbours:
            pair, is_nearer = (depths[node], depths[other]), out.new_boolean()
            level = out.conjunction((link, ~is_nearer))
            out.post(Clause((~is_nearer, link)))
            out.post(Linear((1, -1), pair, "==", 1, guard=is_nearer))
            out.post(Linear((1, -1), pair, "<=", 0, guard=level))
            nearer[node].append((other, is_nearer))
        out.post(Clause((roots[node], *(literal for _, literal in nearer[node]))))
    return nearer
