"""A circuit through every node, given by each node's successor."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..expressions import Value, all_of, element
from .all_different import AllDifferent
from .base import Rewriter
from .circuit import Circuit
from .clause import Clause
from .globals import GlobalConstraint


@dataclass(frozen=True, slots=True)
class Tour(GlobalConstraint):
    """Variable i is the node after node i, and following them visits all and comes back."""

    def holds(self, values: Sequence[int]) -> bool:
        unseen, node = set(range(len(self.variables))), 0
        while node in unseen:
            unseen.remove(node)
            node = values[self.variables[node]]
        return not unseen and node == 0

    def decompose(self, args: Sequence[Value], out: Rewriter) -> Value:
        stops: list[Value] = [0]
        for _ in args:
            stops.append(out.expression(out.variable(element(args, stops[-1]))))
        inside = [all_of((stop >= 0, stop < len(args))) for stop in stops]
        return all_of((*inside, AllDifferent.of(stops[1:]), stops[-1] == 0))

    def rewrite(self, out: Rewriter) -> None:
        if self.variables:
            out.later(lambda: self._post_arcs(out))

    def _post_arcs(self, out: Rewriter) -> None:
        nodes = range(len(self.variables))
        arcs = [
            (tail, head, literal)
            for tail, variable in enumerate(self.variables)
            for head, literal in out.choice(
                variable, (n for n in nodes if n != tail or len(nodes) == 1)
            )
        ]
        if {head for _, head, _ in arcs} == {tail for tail, _, _ in arcs} == set(nodes):
            out.post(Circuit(tuple(arcs)))
        else:
            out.post(Clause(()))
