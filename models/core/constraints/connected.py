"""Connectivity of the chosen nodes of a graph."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..expressions import Value, total
from .base import Rewriter
from .forest import Adjacency, adjacency, leaders, lowest_nodes, parents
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
        around = self._around(literals, out)
        parents(around, roots := lowest_nodes(around, out), out)
        pairs = zip(roots, literals, strict=False)
        return total(out.truth(out.conjunction(pair)) for pair in pairs) <= 1

    def rewrite(self, out: Rewriter) -> None:
        def span() -> None:
            parents(self._around(self.variables, out), self._roots(out), out)

        out.later(span)

    def _needs(self, read: Sequence[int]) -> list[tuple[int, ...]]:
        """For each edge, those of the arguments that must be true for it to count."""
        return [
            (read[a], read[b], *read[place : place + 1])
            for place, (a, b) in enumerate(self.edges, self.size)
        ]

    def _around(self, literals: Sequence[int], out: Rewriter) -> Adjacency:
        pairs = zip(self.edges, self._needs(literals), strict=True)
        return adjacency(self.size, ((*ends, out.conjunction(needs)) for ends, needs in pairs), out)

    def _roots(self, out: Rewriter) -> list[int]:
        """Literals for the nodes that need reach no other: the unchosen, and the first chosen."""
        roots, none_yet = [0] * self.size, out.constant(1)
        # A node that is sure to be chosen comes first, which fixes the root.
        for node in sorted(range(self.size), key=lambda n: -out.domains[self.nodes[n]][0]):
            roots[node] = ~out.conjunction((self.nodes[node], ~none_yet))
            none_yet = out.conjunction((none_yet, ~self.nodes[node]))
        return roots
