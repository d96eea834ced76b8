"""Judges a path against the maze's rules, with no model, automaton or solver."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from ..core.pattern import Chain, Choice, Cycle, Order, Pattern, Repeat, Word
from ..errors import brief

if TYPE_CHECKING:
    from .puzzle import Maze

# The patterns that are still to be matched, one after the other.
_Rest = tuple[Pattern, ...]


def violation(maze: Maze, solution: object) -> str | None:
    if not isinstance(solution, dict) or set(solution) != {"nodes", "edges"}:
        return f"a path has the keys 'nodes' and 'edges', and this is {brief(solution)}"
    names, edges = solution["nodes"], solution["edges"]
    if fault := next(_shape_faults(maze, names, edges), None):
        return fault
    nodes = [maze.graph.numbers[name] for name in names]
    fault = next(_route_faults(maze, nodes, edges), None)
    fault = fault or next(_rule_faults(maze, nodes, edges), None)
    return fault or maze.broken_user_rule(nodes, edges)


def _shape_faults(maze: Maze, names: object, edges: object) -> Iterator[str]:
    if not isinstance(names, list | tuple) or not isinstance(edges, list | tuple):
        yield "'nodes' and 'edges' must be lists"
        return
    if len(names) != len(edges) + 1:
        yield f"{len(edges)} edges join {len(edges) + 1} nodes, not {len(names)}"
    for name in names:
        if not isinstance(name, str) or name not in maze.graph.numbers:
            yield f"there is no node {brief(name)}"
    for edge in edges:
        if type(edge) is not int or not 0 <= edge < len(maze.graph.tails):
            yield f"there is no edge {brief(edge)}"


def _route_faults(maze: Maze, nodes: Sequence[int], edges: Sequence[int]) -> Iterator[str]:
    graph, names = maze.graph, maze.graph.names
    if nodes[0] != maze.start_node:
        yield f"the path starts at {names[nodes[0]]}, not at {names[maze.start_node]}"
    for edge, here, there in zip(edges, nodes, nodes[1:], strict=False):
        ends = (graph.tails[edge], graph.heads[edge])
        if ends != (here, there) and (graph.directed or ends != (there, here)):
            yield f"edge {edge} does not lead from {names[here]} to {names[there]}"
        if here in maze.goal_nodes:
            yield f"the path goes on after reaching the goal {names[here]}"
    if nodes[-1] not in maze.goal_nodes:
        yield f"the path ends at {names[nodes[-1]]}, which is not a goal"
    for node in maze.blocked_nodes.intersection(nodes):
        yield f"the path visits {names[node]}, which is blocked"


def _rule_faults(maze: Maze, nodes: Sequence[int], edges: Sequence[int]) -> Iterator[str]:
    terms, names = maze.terms, maze.graph.names
    types = [maze.graph.types[edge] for edge in edges]
    if terms.path == "simple" and len(set(nodes)) < len(nodes):
        yield f"the path visits {names[_commonest(nodes)]} more than once"
    if terms.path == "trail" and len(set(edges)) < len(edges):
        yield f"the trail crosses edge {_commonest(edges)} more than once"
    for edge_type in sorted(terms.avoided.intersection(types)):
        yield f"the path crosses an edge of type {edge_type}, which it must avoid"
    for order in terms.orders:
        if not keeps_order(order, types):
            rule = "follow the cycle" if isinstance(order, Cycle) else "match the order"
            yield f"the types {brief(' '.join(each or '-' for each in types))} do not {rule}"
    if len(edges) < terms.min_length:
        yield f"the path has {len(edges)} edges, and min_length is {terms.min_length}"
    if terms.max_length is not None and len(edges) > terms.max_length:
        yield f"the path has {len(edges)} edges, and max_length is {terms.max_length}"
    for node in terms.waypoints.difference(nodes):
        yield f"the path does not visit {names[node]}"
    for key, door in terms.locks:
        if door in nodes and key not in nodes[: nodes.index(door)]:
            yield f"the path enters {names[door]} before it has visited {names[key]}"


def _commonest(items: Sequence[int]) -> int:
    return Counter(items).most_common(1)[0][0]


def keeps_order(order: Order, types: Sequence[str | None]) -> bool:
    if isinstance(order, Cycle):
        ring = order.types
        return any(
            all(each == ring[step % len(ring)] for step, each in enumerate(types, first))
            for first in range(len(ring) if order.starts_anywhere else 1)
        )
    # Antimirov's derivatives: carrying every way to go on at once needs no backtracking.
    ways = _unfolded([(order,)])
    for edge_type in types:
        ways = _after(ways, edge_type)
    return () in ways


@lru_cache(maxsize=4096)
def _after(ways: frozenset[_Rest], edge_type: str | None) -> frozenset[_Rest]:
    return _unfolded(way[1:] for way in ways if way and way[0] in (Word(None), Word(edge_type)))


def _unfolded(ways: Iterable[_Rest]) -> frozenset[_Rest]:
    """The same ways to go on, each now empty or starting with a word."""
    pending, seen = list(ways), set[_Rest]()
    while pending:
        if (way := pending.pop()) in seen:
            continue
        seen.add(way)
        match way[0] if way else None:
            case Chain(parts):
                pending.append(parts + way[1:])
            case Choice(parts):
                pending += [(part, *way[1:]) for part in parts]
            case Repeat(body, least, most):
                if least == 0:
                    pending.append(way[1:])
                if most != 0:
                    again = Repeat(body, max(least - 1, 0), None if most is None else most - 1)
                    pending.append((body, again, *way[1:]))
    return frozenset(way for way in seen if not way or isinstance(way[0], Word))
