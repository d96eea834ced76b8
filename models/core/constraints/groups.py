"""Sizes of, and sums over, the groups of equal neighbours in a graph."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from ..expressions import Value, bounds, if_else
from .base import Constraint, Domain, Rewriter, is_true, variable_of
from .forest import Adjacency, Link, adjacency, component_sums, edges_of, lowest_nodes, parents
from .globals import ListFunction
from .linear import Linear
from .reach import ball, members

_MOST_TOTALS_OF_AN_ANCHOR = 3
_MEMBERSHIPS_FOR_EACH_NODE = 100

# Nodes, each with a variable that is 1 when it shares a group with some other node.
Membership = dict[int, int]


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
        """A node whose group has a known size is an anchor: its group is spelt out, node by node.

        That often gives every total. Otherwise amounts flow up a tree in each remaining group.
        """
        groups = self._anchored_groups(out)
        anchors: list[Membership] = [{} for _ in self.values]
        for anchor, group in groups.items():
            for node, is_in in group.items():
                anchors[node][anchor] = is_in
        unfinished = []
        for measure in self.measures:
            amounts, totals = measure
            if all(n in groups or out.domains[v] == range(1) for n, v in enumerate(amounts)):
                for node, total in totals:
                    _add_up(amounts, anchors[node], total, out)
            elif all(node in groups for node, _ in totals):
                for node, total in totals:
                    _add_up(amounts, groups[node], total, out)
            else:
                unfinished.append(measure)
        if unfinished and out.takes(Groups):
            out.post(Groups(self.values, self.links, tuple(unfinished)))
        elif unfinished:
            is_free = [out.conjunction(~is_in for is_in in each.values()) for each in anchors]
            self._post_flows(unfinished, groups, is_free, out)

    def _anchored_groups(self, out: Rewriter) -> dict[int, Membership]:
        """The groups of as many anchors as there is room for, the smallest first."""
        around = adjacency(len(self.values), self.links, out)
        shared = [dict(enumerate(self.values)), *(dict(each.totals) for each in self.measures)]

        def may_join(a: int, b: int) -> bool:
            pairs = [(each[a], each[b]) for each in shared if a in each and b in each]
            return all(_overlap(out.domains[one], out.domains[other]) for one, other in pairs)

        groups, room = {}, _MEMBERSHIPS_FOR_EACH_NODE * len(around)
        for size, anchor in sorted(self._largest_sizes(out)):
            if anchor not in groups:
                nodes = ball(around, anchor, size - 1, partial(may_join, anchor))
                if (room := room - len(nodes)) < 0:
                    break
                groups[anchor] = members(around, nodes, size - 1, out)
        return groups

    def _largest_sizes(self, out: Rewriter) -> Iterator[tuple[int, int]]:
        """Pairs of a bound on a group's size and its node, where a total is all but known."""
        for amounts, totals in self.measures:
            if (least := min(out.domains[amount][0] for amount in amounts)) > 0:
                for node, total in totals:
                    if len(domain := out.domains[total]) <= _MOST_TOTALS_OF_AN_ANCHOR:
                        yield domain[-1] // least, node

    def _post_flows(
        self,
        measures: list[Measure],
        groups: dict[int, Membership],
        is_free: list[int],
        out: Rewriter,
    ) -> None:
        """A free node is in no anchor's group. Its total is what flows to its group's root."""
        links = [(a, b, out.conjunction((on, is_free[a], is_free[b]))) for a, b, on in self.links]
        around = adjacency(len(is_free), links, out)
        picks = parents(around, roots := lowest_nodes(around, out), out)
        for amounts, asked in measures:
            given, sums = dict(asked), _possible_sums([ends[:2] for ends in links], amounts, out)
            totals = [given[n] if n in given else out.new_variable(s) for n, s in enumerate(sums)]
            equal = [(totals[a], totals[b], link) for a, b, link in links]
            for anchor, group in groups.items():
                _add_up(amounts, group, totals[anchor], out)
                equal += [(totals[node], totals[anchor], is_in) for node, is_in in group.items()]
            for node, subtree in enumerate(_subtree_sums(amounts, picks, out)):
                equal.append((totals[node], subtree, out.conjunction((roots[node], is_free[node]))))
            for one, other, guard in equal:
                if out.known(guard) is not False:
                    out.post_linear([(1, one), (-1, other)], "==", 0, guard)


def _overlap(one: Domain, other: Domain) -> bool:
    return one[0] <= other[-1] and other[0] <= one[-1]


def _add_up(amounts: Sequence[int], nodes: Membership, total: int, out: Rewriter) -> None:
    terms = [(-1, total)]
    for node, is_in in nodes.items():
        if (amount := out.expression(amounts[node])).low == amount.high:
            terms.append((amount.low, is_in))
        else:
            terms.append((1, out.variable(if_else(out.truth(is_in), amount, 0))))
    out.post_linear(terms, "==", 0)


def _possible_sums(
    edges: Sequence[tuple[int, int]], amounts: Sequence[int], out: Rewriter
) -> list[range]:
    """For each node, the sums of some of the amounts that these edges join it to."""
    lows = component_sums(edges, [min(out.domains[amount][0], 0) for amount in amounts])
    highs = component_sums(edges, [max(out.domains[amount][-1], 0) for amount in amounts])
    return [range(low, high + 1) for low, high in zip(lows, highs, strict=True)]


def _subtree_sums(amounts: Sequence[int], picks: Adjacency, out: Rewriter) -> list[int]:
    sums = _possible_sums(edges_of(picks), amounts, out)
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
