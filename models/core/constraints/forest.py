"""Spanning forests of a graph whose edges are switched by literals, for the graph constraints."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from ..partition import Partition
from .base import Rewriter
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


def component_sums(edges: Iterable[tuple[int, int]], amounts: Sequence[int]) -> list[int]:
    """For each node, the sum of the amounts of the nodes that these edges join it to."""
    leader, sums = leaders(len(amounts), edges), Counter[int]()
    for node, amount in enumerate(amounts):
        sums[leader[node]] += amount
    return [sums[each] for each in leader]


def adjacency(size: int, links: Iterable[Link], out: Rewriter) -> Adjacency:
    """The graph of the links that may be true."""
    around: Adjacency = [[] for _ in range(size)]
    for a, b, literal in links:
        if a != b and out.known(literal) is not False:
            around[a].append((b, literal))
            around[b].append((a, literal))
    return around


def edges_of(around: Adjacency) -> list[tuple[int, int]]:
    return [(a, b) for a, neighbours in enumerate(around) for b, _ in neighbours if a < b]


def lowest_nodes(around: Adjacency, out: Rewriter) -> list[int]:
    """A literal for each node. Once `parents` leads to them, they mark each component's lowest."""
    lowest = leaders(len(around), edges_of(around))
    labels = [out.new_variable(range(low, node + 1)) for node, low in enumerate(lowest)]
    for a, neighbours in enumerate(around):
        for b, link in neighbours:
            out.post(Linear((1, -1), (labels[a], labels[b]), "<=", 0, guard=link))
    return [out.literal(out.expression(label) >= node) for node, label in enumerate(labels)]


def parents(around: Adjacency, roots: Sequence[int], out: Rewriter) -> Adjacency:
    """Make every node reach a root. Gives literals that pick one parent for each other node.

    A parent has a lower depth. To keep counts, it is the first neighbour on a shortest way there.
    """
    sizes = component_sums(edges_of(around), [1] * len(around))
    depths = [out.new_variable(range(size)) for size in sizes]
    picks = [[(other, out.new_boolean()) for other, _ in neighbours] for neighbours in around]
    for node, depth in enumerate(depths):
        out.post(Linear((1,), (depth,), "<=", 0, guard=roots[node]))
        out.clause(roots[node], *(pick for _, pick in picks[node]))
        passed: list[int] = []
        for (other, link), (_, pick) in zip(around[node], picks[node], strict=True):
            out.post(Linear((-1, 1), (depth, depths[other]), "<=", -1, guard=pick))
            out.clause(~pick, link)
            # The depths rule out a pair who pick each other, but only after trying every value.
            mutual = [back for to, back in picks[other] if to == node < other]
            for rival in (roots[node], *passed, *mutual):
                out.clause(~pick, ~rival)
            passed.append(pick)
            if out.keeps_counts:
                is_skipped = out.conjunction((link, *(~each for each in passed)))
                out.post(Linear((1, -1), (depth, depths[other]), "<=", 1, guard=link))
                out.post(Linear((1, -1), (depth, depths[other]), "<=", 0, guard=is_skipped))
    return picks
