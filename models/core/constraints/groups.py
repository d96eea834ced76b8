"""Sizes of, and sums over, the groups of equal neighbours in a graph."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..expressions import Value, bounds
from .base import Constraint, Rewriter, is_true, variable_of
from .forest import Adjacency, Link, adjacency, descents, leaders, lowest_nodes
from .globals import ListFunction
from .linear import Linear


class Measure(NamedTuple):
    """A variable to add up for each node, and pairs of a node and its group's total.

    Only the nodes whose totals the model reads have a pair. For sizes, each amount is fixed at 1.
    """

    amounts: tuple[int, ...]
    totals: tuple[tuple[int, int], ...]


@dataclass(frozen=True, slots=True)
class Groups(Constraint):
    """Each measure's totals are the sums of its amounts over the components that the links form.

    Other constraints make a link true exactly when the `values` of its two nodes are equal.
    """

    values: tuple[int, ...]
    links: tuple[Link, ...]
    measures: tuple[Measure, ...]

    @property
    def scope(self) -> Sequence[int]:
        scope = [*self.values, *(variable_of(literal) for _, _, literal in self.links)]
        for amounts, totals in self.measures:
            scope += [*amounts, *(variable for _, variable in totals)]
        return scope

    def holds(self, values: Sequence[int]) -> bool:
        joined = [(a, b) for a, b, literal in self.links if is_true(literal, values)]
        for amounts, totals in self.measures:
            sums = _sums(joined, [values[v] for v in amounts])
            if any(sums[node] != values[variable] for node, variable in totals):
                return False
        return True

    def rewrite(self, out: Rewriter) -> None:
        """A breadth-first tree in each group, up which the amounts flow to its lowest node."""
        size = len(self.values)
        roots = lowest_nodes(size, self.links, out)
        parents = [_first(each, out) for each in descents(adjacency(size, self.links), roots, out)]
        for measure in self.measures:
            self._add_up(measure, roots, parents, out)

    def _add_up(
        self, measure: Measure, roots: list[int], parents: Adjacency, out: Rewriter
    ) -> None:
        low = sum(min(out.domains[v][0], 0) for v in measure.amounts)
        high = sum(max(out.domains[v][-1], 0) for v in measure.amounts)
        sums, known = range(low, high + 1), dict(measure.totals)
        totals = [known[n] if n in known else out.new_variable(sums) for n in range(len(roots))]
        subtrees = [out.new_variable(sums) for _ in roots]
        inflows = [[(1, amount)] for amount in measure.amounts]
        for node, options in enumerate(parents):
            for parent, chosen in options:
                inflows[parent].append((1, flow := out.new_variable(sums)))
                out.post(Linear((1, -1), (flow, subtrees[node]), "==", 0, guard=chosen))
                out.post(Linear((1,), (flow,), "==", 0, guard=~chosen))
        for root, total, subtree, inflow in zip(roots, totals, subtrees, inflows, strict=True):
            out.post_linear([*inflow, (-1, subtree)], "==", 0)
            out.post(Linear((1, -1), (total, subtree), "==", 0, guard=root))
        for a, b, literal in self.links:
            out.post_linear([(1, totals[a]), (-1, totals[b])], "==", 0, guard=literal)


@dataclass(frozen=True, slots=True)
class GroupSums(ListFunction):
    """For each node, the sum over its group. It takes each node's value, then each one's amount."""

    edges: tuple[tuple[int, int], ...]

    def apply(self, args: Sequence[int]) -> Sequence[int]:
        return _sums([(a, b) for a, b in self.edges if args[a] == args[b]], args[len(args) // 2 :])

    def bounds(self, args: Sequence[Value]) -> Sequence[tuple[int, int]]:
        amounts = [*map(bounds, args[len(args) // 2 :])]
        least = sum(min(low, 0) for low, _ in amounts)
        most = sum(max(high, 0) for _, high in amounts)
        return [(least + max(low, 0), most + min(high, 0)) for low, high in amounts]

    def decompose(self, args: Sequence[Value], out: Rewriter) -> Callable[[int], int]:
        variables, ends = tuple(map(out.variable, args)), self.bounds(args)
        values, amounts = variables[: len(ends)], variables[len(ends) :]
        asked = out.once((self, values), lambda: self._collect(values, out))
        totals = asked.setdefault(amounts, {})

        def total(node: int) -> int:
            if node not in totals:
                totals[node] = out.new_variable(range(ends[node][0], ends[node][1] + 1))
            return totals[node]

        return total

    def _collect(
        self, values: tuple[int, ...], out: Rewriter
    ) -> dict[tuple[int, ...], dict[int, int]]:
        """A place for the totals that the model reads, which go into one `Groups` at the end."""
        asked: dict[tuple[int, ...], dict[int, int]] = {}
        links = tuple((a, b, out.equality(values[a], values[b])) for a, b in self.edges)

        def groups() -> Groups:
            measures = (Measure(amounts, tuple(asked[amounts].items())) for amounts in asked)
            return Groups(values, links, tuple(measures))

        out.post_last(groups)
        return asked


def _sums(joined: Sequence[tuple[int, int]], amounts: Sequence[int]) -> list[int]:
    leader, sums = leaders(len(amounts), joined), Counter[int]()
    for node, amount in enumerate(amounts):
        sums[leader[node]] += amount
    return [sums[each] for each in leader]


def _first(options: list[tuple[int, int]], out: Rewriter) -> list[tuple[int, int]]:
    """The same nodes, with literals that are true only for the first whose own literal is."""
    return [
        (node, out.conjunction((literal, *(~earlier for _, earlier in options[:place]))))
        for place, (node, literal) in enumerate(options)
    ]
