"""Tables and automata, as layered decision diagrams on which unit propagation is complete."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache

from .....models.core.checkpoints import paced
from .....models.core.constraints import Automaton
from .cnf import TRUE, Cnf
from .integers import Integer, Unary

# For each tail and head, the values that lead from one to the other. A diagram has a layer for each
# variable. It starts and ends at a node 0, and each edge lies on a path between those.
Layer = dict[tuple[int, int], list[int]]
Rows = frozenset[tuple[int, ...]]


def post_table(cnf: Cnf, integers: Sequence[Integer], rows: Rows) -> None:
    if not (rows and integers):
        cnf.clause(*[TRUE for _ in rows])
    elif len(integers) == 2 and isinstance(integers[0], Unary) and isinstance(integers[1], Unary):
        _post_supports(cnf, integers[0], integers[1], sorted(rows))
        _post_supports(cnf, integers[1], integers[0], sorted((b, a) for a, b in rows))
    else:
        _post_diagram(cnf, integers, _diagram_of(rows))


def post_automaton(cnf: Cnf, integers: Sequence[Integer], automaton: Automaton) -> None:
    transitions, states = sorted(automaton.transitions), {0}
    reachable: list[list[tuple[int, int, int]]] = []
    for integer in integers:
        values = integer.values
        reachable.append([t for t in paced(transitions) if t[0] in states and t[1] in values])
        states = {head for _, _, head in reachable[-1]}
    if not (nodes := dict.fromkeys(states & automaton.accepting, 0)):
        cnf.clause()
        return
    layers: list[Layer] = []
    for moves in reversed(reachable):
        layers.append(layer := defaultdict(list))
        for tail, value, head in moves:
            if head in nodes:
                layer[tail, nodes[head]].append(value)
        nodes = {tail: tail for tail, _ in layer}
    _post_diagram(cnf, integers, layers[::-1])


def _post_supports(cnf: Cnf, one: Unary, other: Unary, rows: Sequence[tuple[int, ...]]) -> None:
    supports: defaultdict[int, list[int]] = defaultdict(list)
    for value, partner in rows:
        supports[value].append(other.equals(partner))
    for value, literal in one.direct.items():
        cnf.clause(-literal, *supports[value])


@lru_cache(maxsize=64)
def _diagram_of(rows: Rows) -> list[Layer]:
    """The smallest diagram: from the last column back, prefixes with the same exits are a node."""
    nodes, layers = dict.fromkeys(sorted(rows), 0), list[Layer]()
    for _ in next(iter(rows)):
        exits: defaultdict[tuple[int, ...], list[tuple[int, int]]] = defaultdict(list)
        for prefix, head in paced(nodes.items()):
            exits[prefix[:-1]].append((prefix[-1], head))
        tails: dict[tuple[tuple[int, int], ...], int] = {}
        nodes = {
            prefix: tails.setdefault(tuple(ways), len(tails)) for prefix, ways in exits.items()
        }
        layers.append(layer := defaultdict(list))
        for ways, tail in tails.items():
            for value, head in ways:
                layer[tail, head].append(value)
    return layers[::-1]


def _post_diagram(cnf: Cnf, integers: Sequence[Integer], layers: Sequence[Layer]) -> None:
    """A literal for each node and edge, which is true on the one path that the values spell."""
    tails = {0: TRUE}
    for integer, layer in zip(integers, layers, strict=True):
        exits, entries = Counter(tail for tail, _ in layer), Counter(head for _, head in layer)
        heads = {head: cnf.new() if len(entries) > 1 else TRUE for head in entries}
        leaving, arriving, reading = (defaultdict[int, list[int]](list) for _ in range(3))
        for (tail, head), values in layer.items():
            # An edge that is a node's only way in or out shares the node's literal.
            edge = heads[head] if entries[head] == 1 else tails[tail] if exits[tail] == 1 else 0
            edge = edge or cnf.new()
            cnf.clause(-edge, *map(integer.equals, values))
            leaving[tail].append(edge)
            arriving[head].append(edge)
            for value in values:
                reading[value].append(edge)
        for nodes, edges in ((tails, leaving), (heads, arriving)):
            for node, literal in nodes.items():
                if edges[node] != [literal]:
                    cnf.clause(-literal, *edges[node])
                    for edge in edges[node]:
                        cnf.clause(-edge, literal)
        for value in integer.values if isinstance(integer, Unary) else list(reading):
            cnf.clause(-integer.equals(value), *reading[value])
        tails = heads
