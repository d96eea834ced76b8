"""Connectivity, loops and circuits. The last two are rules on degrees, and then connectivity."""

from __future__ import annotations

import heapq
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations, product

from .cnf import FALSE, TRUE, Cnf
from .integers import Truth, holds

# A tail, a head, and a literal that is true only if both are chosen.
Arc = tuple[int, int, int]


class Connectivity:
    """Each chosen node can reach every other along the true arcs.

    Where an arc leads one way, the degrees make sure that there is a way back. The rule can be
    stated all at once, or else by cutting off each solution that breaks it, which is far smaller.
    """

    def __init__(self, cnf: Cnf, chosen: Sequence[int], arcs: Iterable[Arc]) -> None:
        self._cnf, self._chosen = cnf, chosen
        self._exits: list[list[tuple[int, int]]] = [[] for _ in chosen]
        self._entries: list[list[tuple[int, int]]] = [[] for _ in chosen]
        for tail, head, literal in arcs:
            if tail != head and literal != FALSE:
                self._exits[tail].append((head, literal))
                self._entries[head].append((tail, literal))

    def cut_off(self, truth: Truth) -> int:
        """Require a way out of and into each separate component here. Returns their number."""
        if len(components := sorted(self._components(truth), key=len, reverse=True)) <= 1:
            return 0
        cnf = self._cnf
        is_used = [cnf.any_of(self._chosen[node] for node in nodes) for nodes in components]
        for number, nodes in enumerate(components):
            others = [*is_used[:number], *is_used[number + 1 :]]
            has_more = TRUE if TRUE in others else others[0]
            cuts = (
                {way for node in nodes for other, way in arcs[node] if other not in nodes}
                for arcs in (self._exits, self._entries)
            )
            for cut in dict.fromkeys(tuple(sorted(cut)) for cut in cuts):
                cnf.clause(-is_used[number], -has_more, *cut)
        return len(components)

    def post_in_full(self) -> None:
        """Eliminate the nodes one by one, and link each one's predecessors to its successors.

        A chosen node that goes with no true link out is the last of its component, and only one
        may be. Unlike distances from a root, the links follow from the arcs by unit propagation.
        """
        cnf = self._cnf
        # For each node that is left and each neighbour, the literals that would each lead there.
        links: list[defaultdict[int, list[int]]] = [defaultdict(list) for _ in self._chosen]

        def add_link(tail: int, head: int, literal: int) -> None:
            links[tail][head].append(literal)
            links[head].setdefault(tail, [])

        for tail, exits in enumerate(self._exits):
            for head, literal in exits:
                add_link(tail, head, literal)
        # Taking the node with the fewest neighbours keeps the new links few.
        queue = sorted((len(around), node) for node, around in enumerate(links))
        is_last: dict[int, int] = {}
        while queue:
            degree, node = heapq.heappop(queue)
            if node in is_last or degree != len(around := links[node]):
                continue
            onward = {head: cnf.any_of(ways) for head, ways in around.items() if ways}
            is_last[node] = cnf.all_of((self._chosen[node], *(-link for link in onward.values())))
            inward = {tail: cnf.any_of(ways) for tail in around if (ways := links[tail].pop(node))}
            if inward != onward:  # the degrees imply this, but by a count that is hard to prove
                cnf.clause(-self._chosen[node], is_last[node], *inward.values())
            for (tail, arrives), (head, leaves) in product(inward.items(), onward.items()):
                if tail != head:
                    add_link(tail, head, cnf.all_of((arrives, leaves)))
            for other in around:
                heapq.heappush(queue, (len(links[other]), other))
        cnf.at_most_one(is_last.values())

    def _components(self, truth: Truth) -> Iterable[set[int]]:
        seen = set[int]()
        for first, is_chosen in enumerate(self._chosen):
            if first not in seen and holds(is_chosen, truth):
                component, frontier = {first}, [first]
                while frontier:
                    for head, literal in self._exits[frontier.pop()]:
                        if head not in component and holds(literal, truth):
                            component.add(head)
                            frontier.append(head)
                seen |= component
                yield component


def connected(cnf: Cnf, chosen: Sequence[int], edges: Iterable[Arc]) -> Connectivity:
    links = [(a, b, cnf.all_of((chosen[a], chosen[b], present))) for a, b, present in edges]
    return Connectivity(cnf, chosen, _both_ways(links))


def loop(cnf: Cnf, size: int, edges: Sequence[Arc]) -> Connectivity:
    cnf.clause(*(literal for _, _, literal in edges))
    meeting: list[list[int]] = [[] for _ in range(size)]
    for node, _, literal in (arcs := _both_ways(edges)):
        meeting[node].append(literal)
    for literals in meeting:
        for place, literal in enumerate(literals):
            cnf.clause(-literal, *literals[:place], *literals[place + 1 :])
        for a, b, c in combinations(literals, 3):
            cnf.clause(-a, -b, -c)
    return Connectivity(cnf, [*map(cnf.any_of, meeting)], arcs)


def circuit(cnf: Cnf, size: int, arcs: Sequence[Arc]) -> Connectivity:
    """The caller posts the degrees. An arc from a node to itself skips it."""
    chosen, between = [TRUE] * size, defaultdict[tuple[int, int], list[int]](list)
    for tail, head, literal in arcs:
        between[tail, head].append(literal)
        if tail == head:
            chosen[tail] = -literal
    # The commonest stray cycle has two nodes, so those are cut off from the start.
    roots = [node for node, literal in enumerate(chosen) if literal == TRUE][:3]
    for tail, head, literal in arcs:
        if tail < head and any(root not in (tail, head) for root in roots):
            for back in between.get((head, tail), ()):
                cnf.clause(-literal, -back)
    return Connectivity(cnf, chosen, arcs)


def _both_ways(edges: Sequence[Arc]) -> list[Arc]:
    return [*edges, *((b, a, literal) for a, b, literal in edges)]
