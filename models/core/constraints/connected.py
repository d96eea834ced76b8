"""Connectivity of the chosen nodes of a graph."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..expressions import Value, total
from .base import Rewriter
from .forest import Link, adjacency, descents, leaders, lowest_nodes
from .globals import GlobalConstraint


@dataclass(frozen=True, slots=True)
class Connected(GlobalConstraint):
    """The chosen nodes of an undirected graph form at most one component.

    The variables are 0 or 1. The first `size` say which nodes are chosen. The rest, if there are
    any, say which edges are present. An edge counts only if both its ends are chosen.
    """

    size: int
    edges: tuple[tuple[int, int], ...]

    @property
    def nodes(self) -> tuple[int, ...]:
        return self.variables[: self.size]

    @property
    def presences(self) -> tuple[int, ...]:
        """A variable for each edge, or none at all if every edge is present."""
        return self.variables[self.size :]

    def holds(self, values: Sequence[int]) -> bool:
        read = [values[v] for v in self.variables]
        joined = [
            edge for edge, needs in zip(self.edges, self._needs(read), strict=True) if all(needs)
        ]
        leader = leaders(self.size, joined)
        return len({leader[node] for node in range(self.size) if read[node]}) <= 1

    def decompose(self, args: Sequence[Value], out: Rewriter) -> Value:
        literals = [*map(out.literal, args)]
        links = self._links(literals, out)
        roots = lowest_nodes(self.size, links, out)
        descents(adjacency(self.size, links), roots, out)
        pairs = zip(roots, literals, strict=False)
        return total(out.truth(out.conjunction(pair)) for pair in pairs) <= 1

    def rewrite(self, out: Rewriter) -> None:
        around = adjacency(self.size, self._links(self.variables, out))
        descents(around, self._roots(out), out)

    def _needs(self, read: Sequence[int]) -> list[tuple[int, ...]]:
        """For each edge, those of the arguments that must be true for it to count."""
        return [
            (read[a], read[b], *read[place : place + 1])
            for place, (a, b) in enumerate(self.edges, self.size)
        ]

    def _links(self, literals: Sequence[int], out: Rewriter) -> list[Link]:
        pairs = zip(self.edges, self._needs(literals), strict=True)
        return [(a, b, out.conjunction(needs)) for (a, b), needs in pairs]

    def _roots(self, out: Rewriter) -> list[int]:
        """Literals for the nodes that need reach no other: the unchosen, and the first chosen."""
        roots, none_yet = [0] * self.size, out.constant(1)
        # A node that is sure to be chosen comes first, which fixes the root.
        for node in sorted(range(self.size), key=lambda n: -out.domains[self.nodes[n]][0]):
            roots[node] = ~out.conjunction((self.nodes[node], ~none_yet))
            none_yet = out.conjunction((none_yet, ~self.nodes[node]))
        return roots
