"""Posts the constraints on graphs: connectivity, loops and circuits."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from itertools import accumulate, combinations, pairwise
from typing import NamedTuple

from .....models.core.constraints import Circuit, Connected, Loop
from ..engine.propagators import AtMost, Connectivity, SingleCycle
from ..engine.state import FALSE, TRUE
from .encoding import Encoding, negated

_MOST_EDGES_IN_TRIPLES = 4
_LONGEST_REST = 256


class Arcs(NamedTuple):
    """A graph's edges, each as an arc both ways, listed node by node."""

    first_arc: list[int]
    heads: list[int]
    present: list[int]
    reverse: list[int]


def arcs_of(size: int, edges: Iterable[tuple[int, int, int]]) -> Arcs:
    """The arcs of edges that are given as two nodes and a literal."""
    edges = [edge for edge in edges if edge[0] != edge[1] and edge[2] != FALSE]
    degrees = [0] * size
    for a, b, _ in edges:
        degrees[a] += 1
        degrees[b] += 1
    arcs = Arcs(list(accumulate(degrees, initial=0)), *([0] * 2 * len(edges) for _ in range(3)))
    free = arcs.first_arc.copy()
    for a, b, literal in edges:
        forth, back = free[a], free[b]
        free[a], free[b] = forth + 1, back + 1
        arcs.heads[forth], arcs.heads[back] = b, a
        arcs.reverse[forth], arcs.reverse[back] = back, forth
        arcs.present[forth] = arcs.present[back] = literal
    return arcs


def post_connected(out: Encoding, connected: Connected) -> None:
    present = out.literals(connected.presences) or [TRUE] * len(connected.edges)
    edges = ((a, b, literal) for (a, b), literal in zip(connected.edges, present, strict=True))
    _connect(out, out.literals(connected.nodes), arcs_of(connected.size, edges))


def post_loop(out: Encoding, loop: Loop) -> None:
    chosen = out.literals(loop.variables)
    arcs = arcs_of(loop.size, ((a, b, on) for (a, b), on in zip(loop.edges, chosen, strict=True)))
    out.clause(chosen)
    visited = [out.new_literal() for _ in range(loop.size)]
    _none_or_two(out, visited, arcs)
    _close_once(out, visited, arcs)


def post_circuit(out: Encoding, circuit: Circuit) -> None:
    for degree in circuit.degrees():
        out.exactly_one(out.literals(degree.literals))
    edges = [(tail, head, out.literal(literal)) for tail, head, literal in circuit.arcs]
    skips = {tail: literal for tail, head, literal in edges if tail == head}
    visited = [skips.get(node, FALSE) ^ 1 for node in range(circuit.size)]
    _close_once(out, visited, arcs_of(len(visited), edges))


def _none_or_two(out: Encoding, visited: list[int], arcs: Arcs) -> None:
    """A visited node has two edges, and any other has none. Nodes of one degree go together."""
    by_degree: dict[int, list[list[int]]] = defaultdict(list)
    for is_visited, (start, stop) in zip(visited, pairwise(arcs.first_arc), strict=True):
        by_degree[stop - start].append([is_visited, *arcs.present[start:stop]])
    for degree, rows in by_degree.items():
        is_on, *edges = zip(*rows, strict=True)
        is_off, absent = negated(is_on), [*map(negated, edges)]
        for column in absent:
            out.clauses(is_on, column)
        for all_but_one in combinations(edges, max(degree - 1, 0)):
            out.clauses(is_off, *all_but_one)
        if degree <= _MOST_EDGES_IN_TRIPLES:
            for three in combinations(absent, 3):
                out.clauses(*three)
        else:
            for _, *around in rows:
                out.add(AtMost([1] * degree, around, 2))


def _close_once(out: Encoding, visited: list[int], arcs: Arcs) -> None:
    """The first propagator is enough, and the second sees a part cut off far sooner."""
    out.add(SingleCycle(visited, *arcs, *([0] * len(visited) for _ in range(2))))
    _connect(out, visited, arcs, _LONGEST_REST)


def _connect(out: Encoding, chosen: list[int], arcs: Arcs, longest_rest: int = 0) -> None:
    room = ([0] * len(chosen) for _ in range(4))
    out.add(Connectivity(chosen, arcs.first_arc, arcs.heads, arcs.present, *room, longest_rest))
