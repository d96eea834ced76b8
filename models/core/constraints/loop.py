"""A single closed loop in an undirected graph."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, compress

from ..expressions import Value, all_of, any_of, total
from .base import Rewriter
from .circuit import Circuit
from .clause import Clause
from .connected import Connected
from .forest import Adjacency, adjacency, leaders
from .globals import GlobalConstraint


@dataclass(frozen=True, slots=True)
class Loop(GlobalConstraint):
    """The chosen edges form exactly one cycle, so there are some.

    There is a variable, 0 or 1, for each edge. The graph is simple, and has `size` nodes.
    """

    size: int
    edges: tuple[tuple[int, int], ...]

    def holds(self, values: Sequence[int]) -> bool:
        chosen = list(compress(self.edges, (values[v] for v in self.variables)))
        degrees = Counter(node for edge in chosen for node in edge)
        leader = leaders(self.size, chosen)
        return set(degrees.values()) == {2} and len({leader[node] for node in degrees}) == 1

    def decompose(self, args: Sequence[Value], out: Rewriter) -> Value:
        meeting = [
            [out.truth(literal) for _, literal in neighbours]
            for neighbours in self._around([*map(out.literal, args)], out)
        ]
        visited = [any_of(edges) for edges in meeting]
        degrees = [total(edges) == 2 * on for edges, on in zip(meeting, visited, strict=True)]
        is_whole = Connected.of([*visited, *args], self.size, self.edges)
        return all_of((any_of(args), *degrees, is_whole))

    def rewrite(self, out: Rewriter) -> None:
        visits = self._visits(out)
        if out.keeps_counts or not out.takes(Circuit):
            out.post(Connected((*visits, *self.variables), self.size, self.edges))
        else:
            self._post_circuit(visits, out)

    def _post_circuit(self, visits: list[int], out: Rewriter) -> None:
        """A circuit, which may run round the loop either way."""
        arcs = [(node, node, ~visited) for node, visited in enumerate(visits)]
        for (a, b), chosen in zip(self.edges, self.variables, strict=True):
            forth, back = out.new_boolean(), out.new_boolean()
            for clause in (
                (~forth, chosen),
                (~back, chosen),
                (~forth, ~back),
                (forth, back, ~chosen),
            ):
                out.post(Clause(clause))
            arcs += [(a, b, forth), (b, a, back)]
        if arcs:
            out.post(Circuit(tuple(arcs)))

    def _around(self, literals: Sequence[int], out: Rewriter) -> Adjacency:
        pairs = zip(self.edges, literals, strict=True)
        return adjacency(self.size, ((a, b, literal) for (a, b), literal in pairs), out)

    def _visits(self, out: Rewriter) -> list[int]:
        """Require some edges, and none or two at each node. Gives whether each node has two."""
        out.post(Clause(self.variables))
        visits = []
        for neighbours in self._around(self.variables, out):
            edges = [literal for _, literal in neighbours]
            visits.append(visited := out.new_boolean())
            out.post(Clause((~visited, *edges)))
            for place, edge in enumerate(edges):
                out.post(Clause((visited, ~edge)))
                out.post(Clause((~visited, *edges[:place], *edges[place + 1 :])))
            for three in combinations(edges, 3):
                out.post(Clause(tuple(~edge for edge in three)))
        return visits
