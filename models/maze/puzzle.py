"""The maze's file schema, and the numbered form of it that everything else reads."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BeforeValidator,
    Field,
    FiniteFloat,
    PlainSerializer,
    PlainValidator,
    WithJsonSchema,
)

from ..core.graph import Edge, Graph, read_edges
from ..errors import InputError
from ..fields import Text
from ..kind import part
from ..language.declared import Declared
from ..problem import Solution
from ..puzzle import Puzzle
from .grid import cells, grid_graph, read_grid


def _listed(value: object) -> object:
    if value is None:
        return ()
    return value if isinstance(value, list | tuple | set | frozenset | range) else (value,)


_NAME = {"type": ["string", "number"]}
_EDGE = {"type": "array", "minItems": 2, "maxItems": 4}
_Nodes = Annotated[
    tuple[Text, ...],
    BeforeValidator(_listed),
    WithJsonSchema({"anyOf": [_NAME, {"type": "array", "items": _NAME}]}),
]
_Edges = Annotated[
    tuple[Edge, ...],
    PlainValidator(read_edges),
    PlainSerializer(lambda edges: [edge.to_data() for edge in edges]),
    WithJsonSchema({"type": "array", "items": _EDGE}),
]
_Grid = Annotated[
    str,
    PlainValidator(read_grid),
    WithJsonSchema({"type": ["string", "array"], "items": {"type": "string"}}),
]
_Coordinate = Annotated[FiniteFloat, PlainSerializer(lambda x: int(x) if x == int(x) else x)]


class Maze(Puzzle):
    """A graph, or a grid, to cross from the start to a goal.

    The fields hold what the file says. `graph`, `start_node`, `goal_nodes` and `blocked_nodes`
    hold the same with nodes and edges numbered, whichever way it was written.
    """

    kind: Literal["maze"] = "maze"  # pyright: ignore[reportIncompatibleVariableOverride]
    start: Text | None = None
    goal: _Nodes = ()
    directed: bool = False
    blocked: _Nodes = ()
    edges: _Edges | None = None
    grid: _Grid | None = None
    positions: dict[Text, tuple[_Coordinate, _Coordinate]] = Field(default_factory=dict)

    @cached_property
    def graph(self) -> Graph:
        if self.grid is not None:
            return grid_graph(self.grid, self.directed)
        nodes = [*self._names("start"), *self.goal, *self.blocked]
        return Graph.of(self.edges or (), nodes, self.directed)

    @cached_property
    def declared(self) -> Declared:
        declared = super().declared
        if not declared.reads.isdisjoint(("nodes", "types")):
            declared.read_numerals_as_numbers()  # `1` and `"1"` are one node
        return declared

    @cached_property
    def start_node(self) -> int:
        return min(self._nodes("start"))

    @cached_property
    def goal_nodes(self) -> frozenset[int]:
        return self._nodes("goal")

    @cached_property
    def blocked_nodes(self) -> frozenset[int]:
        return self._nodes("blocked")

    @cached_property
    def edge_types(self) -> frozenset[str]:
        return frozenset(each for each in set(self.graph.types) if each is not None)

    @cached_property
    def places(self) -> Mapping[str, tuple[float, float]]:
        """The row and column, from 0, of each node that `positions` or the grid places."""
        drawn = {name: (row, column) for name, row, column in cells(self.grid or "")}
        return drawn | self.positions

    def check(self) -> None:
        if self.grid is None and self.edges is None:
            raise InputError("is missing; a maze needs `edges` or a `grid`", ("edges",))
        if self.grid is not None and self.edges is not None:
            raise InputError("a maze has `edges` or a `grid`, not both", ("grid",))
        for key, mark in (("start", "S"), ("goal", "G")):
            if getattr(self, key) and mark in (self.grid or ""):
                raise InputError(f"the grid already marks the {key} with {mark!r}", (key,))
            if self.grid is not None and not self._names(key):
                raise InputError(f"has no {key}; mark it with {mark!r}", ("grid",))
            if not self._names(key):
                raise InputError("is missing", (key,))
        _ = self.start_node, self.goal_nodes, self.blocked_nodes  # each raises on bad input

    def rerouted(self, start: str, goal: str, *, name: str | None, meta: dict[str, Any]) -> Self:
        """Like `replace`, for two nodes of a list of edges, but the copy shares the graph."""
        keys = {key: getattr(self, key) for key in self.model_fields_set}
        keys |= {"start": start, "goal": (goal,), "name": name, "meta": meta}
        maze = self.model_construct(**keys)
        vars(maze)["graph"] = self.graph
        maze.check()
        return maze

    @classmethod
    def from_networkx(cls, graph: Any, start: Any = None, goal: Any = None, **keys: Any) -> Maze:
        """Edges may have a `type` and a `weight`. Nodes are named by `str`."""
        return _networkx_format().from_networkx(graph, start, goal, **keys)

    def to_networkx(self) -> Any:
        """A `MultiGraph` or `MultiDiGraph`, which `from_networkx` turns back into this maze."""
        return _networkx_format().to_networkx(self)

    def names_to_draw(self) -> list[str]:
        return []

    def summary(self) -> str:
        return f"{len(self.graph.names):,} nodes, {len(self.graph.tails):,} edges"

    def to_data(self) -> dict[str, Any]:
        return super().to_data() | ({"goal": self.goal[0]} if len(self.goal) == 1 else {})

    def solution(self, edges: Sequence[int]) -> Solution:
        """The path that crosses these edges from the start."""
        return self.graph.path(self.start_node, edges)

    def _names(self, key: str) -> Sequence[str]:
        """The nodes under a key, or else those that the grid marks as such."""
        given = getattr(self, key)
        if given not in (None, ()):
            return [given] if isinstance(given, str) else given
        mark = {"start": "S", "goal": "G"}.get(key)
        return [name for name, _, _ in cells(self.grid, mark)] if self.grid and mark else []

    def _nodes(self, key: str) -> frozenset[int]:
        nodes = []
        for index, name in enumerate(self._names(key)):
            try:
                nodes.append(self.graph.node(name))
            except InputError as error:
                raise (error.under(key) if key == "start" else error.under(key, index)) from None
        return frozenset(nodes)


def _networkx_format() -> Any:
    """Formats build on the schema, so it finds this one through the kind, as it does its model."""
    return part("maze", "models", "formats.networks")
