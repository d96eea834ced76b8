"""Rules on the nodes that a path visits."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Self

from ...core.model import Model
from ...core.path import Path
from ...errors import InputError, brief
from ..puzzle import Maze
from ..route import Route
from ..terms import Terms
from .base import MazeRule, listed


@dataclass(frozen=True)
class VisitRule(MazeRule):
    name = "visit"
    takes = "a list of nodes"
    meaning = "The path visits each of these waypoints, in any order"

    nodes: tuple[str, ...]

    @classmethod
    def parse(cls, value: Any, maze: Maze) -> Self:
        return cls(_nodes(value, maze))

    def add_to(self, terms: Terms, maze: Maze) -> None:
        terms.waypoints.update(map(maze.graph.node, self.nodes))

    def post(self, model: Model, path: Path, maze: Maze) -> None:
        for node in self.nodes:
            model.add(path.visits(node), f"visit: {node}")

    def fault(self, route: Route) -> str | None:
        visited = set(route.nodes)
        for node in self.nodes:
            if node not in visited:
                return f"the path does not visit {node}"
        return None


@dataclass(frozen=True)
class VisitAllRule(MazeRule):
    name = "visit_all"
    meaning = "The path visits every node that is not blocked"

    def add_to(self, terms: Terms, maze: Maze) -> None:
        terms.waypoints.update(set(range(len(maze.graph.names))) - maze.blocked_nodes)

    def post(self, model: Model, path: Path, maze: Maze) -> None:
        for number, node in enumerate(maze.graph.names):
            if number not in maze.blocked_nodes:
                model.add(path.visits(node), f"visit: {node}")

    def fault(self, route: Route) -> str | None:
        accounted_for = {*route.nodes, *route.maze.blocked}
        for node in route.maze.graph.names:
            if node not in accounted_for:
                return f"the path does not visit {node}"
        return None


@dataclass(frozen=True)
class BeforeRule(MazeRule):
    name = "before"
    takes = "two nodes"
    meaning = "A key and its door: the second need not be entered, and may be only after the first"
    fault_lasts = True

    key: str
    door: str

    @classmethod
    def parse(cls, value: Any, maze: Maze) -> Self:
        nodes = _nodes(value, maze)
        if len(nodes) != 2 or nodes[0] == nodes[1]:
            raise InputError(f"takes two different nodes, a key and its door, not {brief(value)}")
        return cls(*nodes)

    def add_to(self, terms: Terms, maze: Maze) -> None:
        terms.locks.append((maze.graph.node(self.key), maze.graph.node(self.door)))

    def post(self, model: Model, path: Path, maze: Maze) -> None:
        model.add(path.before(self.key, self.door), f"before: [{self.key}, {self.door}]")

    def fault(self, route: Route) -> str | None:
        nodes = route.nodes
        if self.door in nodes and self.key not in nodes[: nodes.index(self.door)]:
            return f"the path enters {self.door} before it has visited {self.key}"
        return None


def _nodes(value: object, maze: Maze) -> tuple[str, ...]:
    """The names of the nodes in a list, each of which the maze must have."""
    nodes = []
    for index, name in enumerate(listed(value)):
        try:
            nodes.append(maze.graph.names[maze.graph.node(name)])
        except InputError as error:
            raise error.under(index) from None
    return tuple(nodes)
