"""A maze as a graph with attributes, which is how GraphML and networkx both see one."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ...errors import InputError, Place, brief, unknown
from ...files.hints import Hints, truth
from ...files.sources import warn
from ..puzzle import Maze
from .graphs import ends, maze_from, named_edges, with_rounded_weights

Attributes = Mapping[str, Any]

_NAME_KEYS = ("name", "label", "nodelabel")
_TYPE_KEYS = ("type", "color", "colour", "label")
_WEIGHT_KEYS = ("weight", "cost", "length", "distance", "dist")


@dataclass(frozen=True)
class Attributed:
    """Nodes may have `start`, `goal`, `blocked`, `row` and `column`; edges `type` and `weight`."""

    directed: bool
    graph: Attributes = field(default_factory=dict)
    nodes: dict[str, Attributes] = field(default_factory=dict)
    edges: list[tuple[str, str, Attributes]] = field(default_factory=list)

    @classmethod
    def of(cls, maze: Maze) -> Attributed:
        nodes: dict[str, Any] = {name: {} for name in maze.graph.names}
        for name in nodes.keys() & maze.places.keys():
            row, column = maze.places[name]
            nodes[name] |= {"row": float(row), "column": float(column)}
        start, goals = ends(maze)
        for key, names in (("start", [start]), ("goal", goals), ("blocked", maze.blocked)):
            for name in names:
                nodes[name][key] = True
        edges: list[Any] = [
            (tail, head, ({} if kind is None else {"type": kind}) | {"weight": weight})
            for tail, head, kind, weight in named_edges(maze)
        ]
        return cls(maze.directed, {"name": maze.name} if maze.name else {}, nodes, edges)

    def maze(self, hints: Hints, place: Place, **keys: Any) -> Maze:
        if (named := self._by_names(hints)) is not self:
            return named.maze(hints, place, **keys)
        used = {key for _, _, attributes in self.edges for key in attributes}
        weight = (hints.weight or next((key for key in _WEIGHT_KEYS if key in used), "")).lower()
        if weight and weight not in used:
            raise InputError(unknown("attribute", weight, sorted(map(str, used))), place=place)
        kind = next((key for key in _TYPE_KEYS if key in used - {weight}), "")
        if not weight and (unread := sorted(map(str, used - {kind}))):
            message = f"every edge has the weight 1; these are not read: {brief(unread)}"
            warn(place, f"{message}. --weight names one to read")
        edges = [(a, b, data.get(kind), data.get(weight, 1)) for a, b, data in self.edges]
        try:
            own = self._keys({end for edge in edges for end in edge[:2]})
        except InputError as error:
            raise error.at(place) from None
        return maze_from(
            with_rounded_weights(edges, place), hints, place, self.nodes, **(own | keys)
        )

    def _by_names(self, hints: Hints) -> Attributed:
        """The graph with its nodes' names in place of their ids, if the start is given so."""
        start = hints.start if hints.start is not None else self.graph.get("start")
        if start is None or str(start) in self.nodes:
            return self
        for key in _NAME_KEYS:
            names = {node: str(data.get(key, node)) for node, data in self.nodes.items()}
            if str(start) in names.values() and len(set(names.values())) == len(names):
                nodes = {names[node]: data for node, data in self.nodes.items()}
                edges = [(names.get(a, a), names.get(b, b), data) for a, b, data in self.edges]
                return replace(self, nodes=nodes, edges=edges)
        return self

    def _keys(self, joined: set[str]) -> dict[str, Any]:
        starts, goals = self._marked("start"), self._marked("goal")
        if len(starts) > 1:
            raise InputError(f"{len(starts)} nodes are marked as the start")
        placed = {n: data for n, data in self.nodes.items() if "row" in data and "column" in data}
        held = {*joined, *starts, *goals, *placed}
        keys = {
            "directed": self.directed,
            "start": starts[0] if starts else self.graph.get("start"),
            "goal": goals or self.graph.get("goal"),
            "blocked": [node for node in self._marked("blocked") if node in held],
            "positions": {node: (data["row"], data["column"]) for node, data in placed.items()},
        }
        return keys | ({"name": self.graph["name"]} if self.graph.get("name") else {})

    def _marked(self, key: str) -> list[str]:
        return [node for node, data in self.nodes.items() if truth(data.get(key, False), key)]
