"""Judges a path against the maze and its rules, with no model, automaton or solver."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from ..errors import brief
from ..language.evaluate.watching import News
from ..language.parse.data import name_value
from ..problem import Cost, Solution
from .lists import lists_read
from .puzzle import Maze
from .route import Route
from .rules import built_in, edge_type


def verify(maze: Maze, solution: object) -> str | None:
    """The first fault of anything as a path, under the built-in rules."""
    if not isinstance(solution, dict) or set(solution) != {"nodes", "edges"}:
        return f"a path has the keys 'nodes' and 'edges', and this is {brief(solution)}"
    if fault := next(_shape_faults(maze, solution["nodes"], solution["edges"]), None):
        return fault
    route = Route(maze, **solution)
    if fault := next(_route_faults(route), None):
        return fault
    return next(filter(None, (rule.fault(route) for rule in built_in(maze))), None)


def cost(maze: Maze, solution: Solution) -> Cost:
    return maze.graph.unscaled(sum(maze.graph.weights[edge] for edge in solution["edges"]))


def values(maze: Maze, solution: Solution) -> dict[str, Any]:
    """The maze's names in the rule language, as plain values. The model has its own."""
    graph, route = maze.graph, Route(maze, **solution)
    visited, used = set(route.nodes), Counter(route.types)
    lists = {name: [] for name in lists_read(maze)}
    for name, value in opening(maze):
        lists[name].append(value)
    steps = zip(route.edges, route.nodes, route.nodes[1:], strict=False)
    for edge, here, there in steps if lists else ():
        for name, value in news(maze, edge, here, there):
            lists[name].append(value)
    return {name: tuple(items) for name, items in lists.items()} | {
        "length": len(route.edges),
        "cost": route.weight if graph.scale == 1 else Fraction(route.weight, graph.scale),
        "visits": lambda node: graph.names[graph.node(node)] in visited,
        "uses": lambda name: used[edge_type(maze, name)],
    }


def opening(maze: Maze) -> News:
    """What the lists that the rules read hold before the first step."""
    start = name_value(maze.graph.names[maze.start_node])
    return (("nodes", start),) if "nodes" in maze.declared.reads else ()


def news(maze: Maze, edge: int, here: str, there: str) -> News:
    """What each of those lists gains from a step."""
    graph, found = maze.graph, {}
    for name in lists_read(maze):
        if name == "nodes":
            found[name] = name_value(there)
        elif name == "types":
            found[name] = (written := graph.types[edge]) and name_value(written)
        elif name == "weights":
            weight = graph.weights[edge]
            found[name] = weight if graph.scale == 1 else Fraction(weight, graph.scale)
        else:
            (row, column), (new_row, new_column) = maze.places[here], maze.places[there]
            across = "L" if new_column < column else "R"
            found[name] = across if row == new_row else "U" if new_row < row else "D"
    return tuple(found.items())


def keeps_own_rules(maze: Maze, solution: Solution) -> bool:
    """Whether a path that is otherwise right keeps the user's own rules."""
    return not maze.declared.rules or maze.declared.violation(values(maze, solution)) is None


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


def _route_faults(route: Route) -> Iterator[str]:
    maze, graph, names = route.maze, route.maze.graph, route.maze.graph.names
    nodes = [graph.numbers[name] for name in route.nodes]
    if nodes[0] != maze.start_node:
        yield f"the path starts at {names[nodes[0]]}, not at {names[maze.start_node]}"
    for edge, here, there in zip(route.edges, nodes, nodes[1:], strict=False):
        ends = (graph.tails[edge], graph.heads[edge])
        if ends != (here, there) and (graph.directed or ends != (there, here)):
            yield f"edge {edge} does not lead from {names[here]} to {names[there]}"
        if here in maze.goal_nodes:
            yield f"the path goes on after reaching the goal {names[here]}"
    if nodes[-1] not in maze.goal_nodes:
        yield f"the path ends at {names[nodes[-1]]}, which is not a goal"
    for node in maze.blocked_nodes.intersection(nodes):
        yield f"the path visits {names[node]}, which is blocked"
