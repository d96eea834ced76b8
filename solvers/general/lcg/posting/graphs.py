"""Posts the constraints on graphs: connectivity, loops and circuits."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import accumulate, combinations
from typing import NamedTuple

from .....models.core.constraints import Circuit, Connected, Loop
from ..engine.propagators import AtMost, Connectivity, SingleCycle
from ..engine.state import FALSE, TRUE
from .encoding import Encoding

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
    present = [*map(out.literal, connected.presences)] or [TRUE] * len(connected.edges)
    edges = ((a, b, literal) for (a, b), literal in zip(connected.edges, present, strict=True))
    _connect(out, [*map(out.literal, connected.nodes)], arcs_of(connected.size, edges))


def post_loop(out: Encoding, loop: Loop) -> None:
    chosen = [*map(out.literal, loop.variables)]
    arcs = arcs_of(loop.size, ((a, b, on) for (a, b), on in zip(loop.edges, chosen, strict=True)))
    out.clause(chosen)
    visited = [out.new_literal() for _ in range(loop.size)]
    for node, is_visited in enumerate(visited):
        _none_or_two(out, is_visited, arcs.present[arcs.first_arc[node] : arcs.first_arc[node + 1]])
    _close_once(out, visited, arcs)


def post_circuit(out: Encoding, circuit: Circuit) -> None:
    for degree in circuit.degrees():
        out.exactly_one([*map(out.literal, degree.literals)])
    edges = [(tail, head, out.literal(literal)) for tail, head, literal in circuit.arcs]
    skips = {tail: literal for tail, head, literal in edges if tail == head}
    visited = [skips.get(node, FALSE) ^ 1 for node in range(circuit.size)]
    _close_once(out, visited, arcs_of(len(visited), edges))


def _none_or_two(out: Encoding, is_visited: int, edges: list[int]) -> None:
    out.clause([is_visited ^ 1, *edges])
    for place, edge in enumerate(edges):
        out.clause((is_visited, edge ^ 1))
        out.clause([is_visited ^ 1, *edges[:place], *edges[place + 1 :]])
    if len(edges) > _MOST_EDGES_IN_TRIPLES:
        out.add(AtMost([1] * len(edges), edges, 2))
        return
    for a, b, c in combinations(edges, 3):
        out.clause((a ^ 1, b ^ 1, c ^ 1))


def _close_once(out: Encoding, visited: list[int], arcs: Arcs) -> None:
    """The first propagator is enough, and the second sees a part cut off far sooner."""
    out.add(SingleCycle(visited, *arcs, *([0] * len(visited) for _ in range(2))))
    _connect(out, visited, arcs, _LONGEST_REST)


def _connect(out: Encoding, chosen: list[int], arcs: Arcs, longest_rest: int = 0) -> None:
    room = ([0] * len(chosen) for _ in range(4))
    out.add(Connectivity(chosen, arcs.first_arc, arcs.heads, arcs.present, *room, longest_rest))
