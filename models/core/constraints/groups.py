"""Sizes of, and sums over, the groups of equal neighbours in a graph."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..expressions import Value, bounds, if_else
from .base import Constraint, Rewriter, is_true, variable_of
from .forest import Adjacency, Link, adjacency, component_sums, edges_of, lowest_nodes, parents
from .globals import ListFunction
from .linear import Linear
from .reach import layers, members

_MOST_SIZES = 3
_LITERALS_FOR_EACH_NODE = 200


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
            sums = component_sums(joined, [values[v] for v in amounts])
            if any(sums[node] != values[variable] for node, variable in totals):
                return False
        return True

    def rewrite(self, out: Rewriter) -> None:
        """A group that is known to be small gets a literal for each node that may be in it.

        That often gives every total. Otherwise amounts flow up a tree in each remaining group.
        """
        around = adjacency(len(self.values), self.links, out)
        anchors = self._anchors(around, out)
        groups = {node: members(around, node, walks, out) for node, walks in anchors.items()}
        holders: list[dict[int, int]] = [{} for _ in around]
        for anchor, group in groups.items():
            for node, literal in group.items():
                holders[node][anchor] = literal
        unfinished = []
        for measure in self.measures:
            sources = {n for n, v in enumerate(measure.amounts) if out.domains[v] != range(1)}
            if sources <= groups.keys():
                for node, variable in measure.totals:
                    _add_up(measure.amounts, holders[node], variable, out)
            elif all(node in groups for node, _ in measure.totals):
                for node, variable in measure.totals:
                    _add_up(measure.amounts, groups[node], variable, out)
            else:
                unfinished.append(measure)
        if unfinished:
            self._post_flows(unfinished, groups, holders, out)

    def _anchors(self, around: Adjacency, out: Rewriter) -> dict[int, list[list[int]]]:
        """The nodes whose groups are small enough to spell out, each with its `layers`."""
        most: dict[int, int] = {}
        for amounts, totals in self.measures:
            if (least := min(out.domains[v][0] for v in amounts)) > 0:
                for node, variable in totals:
                    size = out.domains[variable][-1] // least
                    if len(out.domains[variable]) <= _MOST_SIZES:
                        most[node] = min(size, most.get(node, size))
        alike = [dict(enumerate(self.values)), *(dict(each.totals) for each in self.measures)]

        def may_join(a: int, b: int) -> bool:
            pairs = (
                (out.domains[of[a]], out.domains[of[b]]) for of in alike if a in of and b in of
            )
            return all(one[0] <= other[-1] and other[0] <= one[-1] for one, other in pairs)

        anchors, room = {}, _LITERALS_FOR_EACH_NODE * len(around)
        for node in sorted(most, key=most.__getitem__):
            walks = layers(around, node, most[node] - 1, may_join)
            if (room := room - sum(map(len, walks))) < 0:
                break
            anchors[node] = walks
        return anchors

    def _post_flows(
        self,
        measures: list[Measure],
        groups: dict[int, dict[int, int]],
        holders: list[dict[int, int]],
        out: Rewriter,
    ) -> None:
        is_free = [out.conjunction(~each for each in held.values()) for held in holders]
        free_links = [
            (a, b, out.conjunction((on, is_free[a], is_free[b]))) for a, b, on in self.links
        ]
        around = adjacency(len(is_free), free_links, out)
        picks = parents(around, roots := lowest_nodes(around, out), out)
        for amounts, asked in measures:
            domains = [out.domains[v] for v in amounts]
            sums = range(
                sum(min(d[0], 0) for d in domains), sum(max(d[-1], 0) for d in domains) + 1
            )
            known = dict(asked)
            totals = [known[n] if n in known else out.new_variable(sums) for n in range(len(roots))]
            for anchor, group in groups.items():
                _add_up(amounts, group, totals[anchor], out)
                for node, literal in group.items():
                    out.post_linear([(1, totals[node]), (-1, totals[anchor])], "==", 0, literal)
            for a, b, link in free_links:
                out.post_linear([(1, totals[a]), (-1, totals[b])], "==", 0, link)
            for node, subtree in enumerate(_subtree_sums(amounts, picks, out)):
                is_root = out.conjunction((roots[node], is_free[node]))
                out.post_linear([(1, totals[node]), (-1, subtree)], "==", 0, is_root)


def _add_up(amounts: Sequence[int], included: dict[int, int], result: int, out: Rewriter) -> None:
    """Make the result equal the amounts of the nodes that are included, each by a variable."""
    terms = [(-1, result)]
    for node, literal in included.items():
        if len(domain := out.domains[amounts[node]]) > 1:
            terms.append(
                (1, out.variable(if_else(out.truth(literal), out.expression(amounts[node]), 0)))
            )
        else:
            terms.append((domain[0], literal))
    out.post_linear(terms, "==", 0)


def _subtree_sums(amounts: Sequence[int], picks: Adjacency, out: Rewriter) -> list[int]:
    edges = edges_of(picks)
    lows = component_sums(edges, [min(out.domains[v][0], 0) for v in amounts])
    highs = component_sums(edges, [max(out.domains[v][-1], 0) for v in amounts])
    sums = [range(low, high + 1) for low, high in zip(lows, highs, strict=True)]
    subtrees = [*map(out.new_variable, sums)]
    inflows = [[(1, amount)] for amount in amounts]
    for node, options in enumerate(picks):
        for parent, pick in options:
            inflows[parent].append((1, flow := out.new_variable(sums[node])))
            out.post(Linear((1, -1), (flow, subtrees[node]), "==", 0, guard=pick))
            out.post(Linear((1,), (flow,), "==", 0, guard=~pick))
    for subtree, inflow in zip(subtrees, inflows, strict=True):
        out.post_linear([*inflow, (-1, subtree)], "==", 0)
    return subtrees


@dataclass(frozen=True, slots=True)
class GroupSums(ListFunction):
    """For each node, the sum over its group. It takes each node's value, then each one's amount."""

    edges: tuple[tuple[int, int], ...]

    def apply(self, args: Sequence[int]) -> Sequence[int]:
        return component_sums(
            [(a, b) for a, b in self.edges if args[a] == args[b]], args[len(args) // 2 :]
        )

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

        def post() -> None:
            measures = (Measure(amounts, tuple(asked[amounts].items())) for amounts in asked)
            out.post(Groups(values, links, tuple(measures)))

        out.later(post)
        return asked
