"""Mazes to and from networkx graphs. Kenzan itself does not need networkx."""

from __future__ import annotations

from collections import Counter
from typing import Any

from ...errors import InputError, Place, brief
from ...files.hints import Hints
from ..puzzle import Maze
from .attributes import Attributed

_CARRIED = ("rules", "define", "task", "meta")


def from_networkx(graph: Any, start: Any = None, goal: Any = None, **keys: Any) -> Maze:
    nodes = {str(node): data for node, data in graph.nodes(data=True)}
    if len(nodes) < len(graph):
        [(name, _)] = Counter(map(str, graph)).most_common(1)
        raise InputError(f"two nodes are both written {brief(name)}, and names are text")
    listed = list(graph.edges(data=True))
    if all(isinstance(data.get("index"), int) for _, _, data in listed):
        listed.sort(key=lambda edge: edge[2]["index"])
    edges: list[Any] = [(str(tail), str(head), data) for tail, head, data in listed]

    def named(value: Any) -> Any:
        """A node may be a tuple, so only what is not a node is a list of them."""
        is_many = isinstance(value, list | tuple | set | frozenset) and value not in graph
        return None if value is None else list(map(str, value)) if is_many else str(value)

    carried = {key: graph.graph[key] for key in _CARRIED if key in graph.graph}
    keys = {"name": graph.graph.get("name") or None} | carried | keys
    if "blocked" in keys:
        keys["blocked"] = named(keys["blocked"])
    held = Attributed(graph.is_directed(), graph.graph, nodes, edges)
    return held.maze(Hints(start=named(start), goal=named(goal)), Place("the graph"), **keys)


def to_networkx(maze: Maze) -> Any:
    import networkx

    held = Attributed.of(maze)
    graph = networkx.MultiDiGraph() if maze.directed else networkx.MultiGraph()
    graph.graph.update(held.graph)
    graph.graph.update({key: getattr(maze, key) for key in _CARRIED if getattr(maze, key)})
    graph.add_nodes_from(held.nodes.items())
    for index, (tail, head, data) in enumerate(held.edges):
        weight = data["weight"] if isinstance(data["weight"], int) else float(data["weight"])
        graph.add_edge(tail, head, **{**data, "weight": weight, "index": index})
    return graph
