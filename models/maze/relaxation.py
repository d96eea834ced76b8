"""A model for proving that no walk keeps the order.

The maze's own model is built from the walks that do, so then it is empty and would prove nothing.
This one has every node in every state of the order, whether or not the start can reach it.
"""

from __future__ import annotations

from itertools import product as pairs

from ..core.constraints import Circuit
from ..core.dfa import DEAD
from ..core.model import FrozenModel, Model
from ..core.product import MOST_ARCS, product
from .automaton import automaton_of
from .puzzle import Maze


def relaxation(maze: Maze) -> FrozenModel | None:
    """A model that has a solution if the maze has one, where the order alone rules the maze out."""
    graph, order = maze.graph, automaton_of(maze).dfa
    start, goals, blocked = maze.start_node, maze.goal_nodes, maze.blocked_nodes
    if len(order.table) * sum(map(len, graph.exits)) > MOST_ARCS:
        return None
    if product(graph, order, start, goals, blocked).finals:
        return None
    m, vertices = Model(), {(start, 0): 0}
    for vertex in pairs(range(len(graph.names)), range(len(order.table))):
        vertices.setdefault(vertex, len(vertices))
    # The walk, and a way back from its end to its start, form a circuit.
    arcs = []
    for (node, state), tail in vertices.items():
        heads = {0} if node in goals and state in order.accepting else set()
        for edge in () if node in goals or node in blocked else graph.exits[node]:
            head = graph.across(edge, node), order.cross(state, graph, edge, node)
            if head[1] != DEAD and vertices[head] not in (0, tail):
                heads.add(vertices[head])
        heads = set() if node in blocked else heads
        arcs += [(tail, head, m.bool_var(f"arc.{tail}.{head}").index) for head in sorted(heads)]
        is_passed = m.derived_var(low=int(tail == 0))
        arcs.append((tail, tail, ~is_passed.index))
    m.add(Circuit(tuple(arcs)))
    return m.freeze()
