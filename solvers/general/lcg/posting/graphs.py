"""Posts the constraints on graphs: connectivity, loops and circuits."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import accumulate, combinations, pairwise
from typing import NamedTuple

from .....models.core.constraints import Circuit, Connected, Loop
from ..engine.propagators import AtMost, Connectivity, Reachability, SingleCycle
from ..engine.state import FALSE, TRUE
from .encoding import Encoding, negated

_MOST_EDGES_IN_TRIPLES = 4

# A tail, a head and a literal.
Arc = tuple[int, int, int]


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


def steps_from(sources: Iterable[int], arcs: list[tuple[int, int]]) -> dict[int, int]:
    """The fewest arcs to each node that can be reached."""
    heads = defaultdict[int, list[int]](list)
    for tail, head in arcs:
        heads[tail].append(head)
    steps = dict.fromkeys(sources, 0)
    for node in (found := list(steps)):
        for head in heads[node]:
            if head not in steps:
                steps[head] = steps[node] + 1
                found.append(head)
    return steps


def post_connected(out: Encoding, connected: Connected) -> None:
    present = out.literals(connected.presences) or [TRUE] * len(connected.edges)
    edges = ((a, b, literal) for (a, b), literal in zip(connected.edges, present, strict=True))
    out.add(_connectivity(out.literals(connected.nodes), arcs_of(connected.size, edges)))


def post_loop(out: Encoding, loop: Loop) -> None:
    chosen = out.literals(loop.variables)
    arcs = arcs_of(loop.size, ((a, b, on) for (a, b), on in zip(loop.edges, chosen, strict=True)))
    out.clause(chosen)
    visited = [out.new_literal() for _ in range(loop.size)]
    _none_or_two(out, visited, arcs)
    _close_once(out, visited, arcs)
    out.add(_connectivity(visited, arcs), is_redundant=True)


def post_circuit(out: Encoding, circuit: Circuit) -> None:
    tails, heads, literals = zip(*circuit.arcs, strict=True)
    choices = list(zip(tails, heads, out.literals(literals), strict=True))
    sides: list[list[int]] = [[] for _ in range(2 * circuit.size)]
    visited = [TRUE] * (len(sides) // 2)
    for tail, head, literal in choices:
        sides[2 * tail].append(literal)
        sides[2 * head + 1].append(literal)
        if tail == head:
            visited[tail] = literal ^ 1
    for side in sides:
        out.exactly_one(side)
    arcs = [arc for arc in choices if arc[0] != arc[1]]
    _close_once(out, visited, arcs_of(len(visited), arcs))
    for propagator in _reachability(visited, arcs):
        out.add(propagator, is_redundant=True)
    if 0 < visited.count(TRUE) < len(visited):
        out.advice += _detours(arcs, visited.index(TRUE))


def _detours(arcs: list[Arc], home: int) -> list[int]:
    """That each arc is absent, the farthest from home first. What is left is a short way back."""
    steps, far = steps_from([home], [(head, tail) for tail, head, _ in arcs]), len(arcs)
    ranked = [(steps.get(tail, far), steps.get(head, far), on ^ 1) for tail, head, on in arcs]
    return [is_absent for _, _, is_absent in sorted(ranked, reverse=True)]


def _reachability(visited: list[int], arcs: list[Arc]) -> list[Reachability]:
    exits = _by_tail(len(visited), arcs)
    entries = _by_tail(len(visited), [(head, tail, literal) for tail, head, literal in arcs])
    room = [0] * len(visited), [0] * len(visited)
    return [Reachability(visited, *lists, *room) for lists in (exits + entries, entries + exits)]


def _by_tail(size: int, arcs: list[Arc]) -> tuple[list[int], list[int], list[int]]:
    """Where each node's arcs start, and each arc's head and literal."""
    arcs, degrees = sorted(arcs), Counter([tail for tail, _, _ in arcs])
    starts = list(accumulate(map(degrees.__getitem__, range(size)), initial=0))
    return starts, [head for _, head, _ in arcs], [literal for _, _, literal in arcs]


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
    """This is enough, but it is slow to see that a part of the graph has been cut off."""
    out.add(SingleCycle(visited, *arcs, [0] * len(visited), [0] * len(visited)))


def _connectivity(chosen: list[int], arcs: Arcs) -> Connectivity:
    room = ([0] * len(chosen) for _ in range(4))
    return Connectivity(chosen, arcs.first_arc, arcs.heads, arcs.present, *room)
