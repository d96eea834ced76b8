"""The maze's file schema, and the numbered form of it that everything else reads."""

from __future__ import annotations

import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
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

from ..core.expressions import Value
from ..core.graph import Edge, Graph, read_edges
from ..core.model import Model
from ..errors import InputError, InputWarning, unknown, validated
from ..fields import Text
from ..language.declared import Names
from ..language.scaled import Scaled
from ..problem import Cost, Solution, Stage, Task
from ..puzzle import Puzzle
from ..rules import RuleInfo
from . import verify as judging
from .grid import cells, grid_graph, read_grid
from .model import stages
from .rules import BUILT_IN, Terms, read_terms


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

    The fields hold what the file says. `graph`, `start_node`, `goal_nodes`, `blocked_nodes` and
    `terms` hold what it means, with nodes and edges numbered, whichever way it was written.
    """

    kind: Literal["maze"] = "maze"  # pyright: ignore[reportIncompatibleVariableOverride]
    start: Text | None = None
    goal: _Nodes = ()
    directed: bool = False
    blocked: _Nodes = ()
    edges: _Edges | None = None
    grid: _Grid | None = None
    positions: dict[Text, tuple[_Coordinate, _Coordinate]] = Field(default_factory=dict)

    @classmethod
    def built_in_rules(cls) -> Mapping[str, RuleInfo]:
        return BUILT_IN

    @cached_property
    def graph(self) -> Graph:
        if self.grid is not None:
            return grid_graph(self.grid, self.directed)
        nodes = [*self._names("start"), *self.goal, *self.blocked]
        return Graph.of(self.edges or (), nodes, self.directed)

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
    def terms(self) -> Terms:
        return read_terms(self.rules, self.graph, self.blocked_nodes)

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
        _ = self.start_node, self.goal_nodes, self.terms  # each raises on bad input
        self._warn_of_near_misses()
        if self.blocked and self.edges:
            known = {*self.graph.tails, *self.graph.heads, self.start_node, *self.goal_nodes}
            for name in self.blocked:
                if self.graph.node(name) not in known and name not in self.positions:
                    cause = f"the blocked node {name!r} is on no edge, so it blocks nothing"
                    warnings.warn(f"{self.name or 'maze'}: {cause}", InputWarning, stacklevel=2)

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
        from .formats.networks import from_networkx

        return from_networkx(graph, start, goal, **keys)

    def to_networkx(self) -> Any:
        """A `MultiGraph` or `MultiDiGraph`, which `from_networkx` turns back into this maze."""
        from .formats.networks import to_networkx

        return to_networkx(self)

    def _warn_of_near_misses(self) -> None:
        """A rule may name a type that no edge has, but one that differs only in case is a slip."""
        named = {*self.terms.avoided, *self.terms.automaton.columns} - {None}
        if not named:
            return
        present = set(self.graph.types)
        folded = {each.casefold(): each for each in present if each}
        for name in sorted(map(str, named - present)):
            if meant := folded.get(name.casefold()):
                cause = f"no edge has the type {name!r}; did you mean {meant!r}?"
                warnings.warn(f"{self.name or 'maze'}: {cause}", InputWarning, stacklevel=3)

    def summary(self) -> str:
        return f"{len(self.graph.names):,} nodes, {len(self.graph.tails):,} edges"

    def to_data(self) -> dict[str, Any]:
        return super().to_data() | ({"goal": self.goal[0]} if len(self.goal) == 1 else {})

    @property
    def maximizes(self) -> bool:
        return self.terms.longest

    def ill_posed(self, task: Task) -> str | None:
        if self.terms.endless and task in ("count", "all"):
            return "walks can go on for ever, so counting them needs max_length"
        if self.terms.endless and task == "best" and self.terms.longest:
            return "walks can go on for ever, so the longest needs max_length"
        return None

    def stages(self, task: Task, encoding: str) -> Iterator[Stage]:
        return stages(self, task)

    def violation(self, solution: Solution) -> str | None:
        return judging.violation(self, solution)

    def cost(self, solution: Solution) -> Cost:
        return self.graph.unscaled(sum(self.graph.weights[edge] for edge in solution["edges"]))

    def solution(self, edges: Sequence[int]) -> Solution:
        """The path that crosses these edges from the start."""
        return self.graph.path(self.start_node, edges)

    def broken_user_rule(self, nodes: Sequence[int], edges: Sequence[int]) -> str | None:
        """The first of the user's own rules that this path breaks."""
        if not self.declared.rules:
            return None
        weight = sum(self.graph.weights[edge] for edge in edges)
        visited, used = set(nodes), Counter(self.graph.types[edge] for edge in edges)
        names = self.rule_names(len(edges), weight, visited.__contains__, used.__getitem__)
        return self.declared.violation(names)

    def blank_names(self, model: Model) -> Names:
        def free(high: int) -> Value:
            return model.int_var(0, high, answer=False)

        most = max(len(self.graph.tails), 1)
        weight = free(min(sum(self.graph.weights), 2**32))
        return self.rule_names(free(most), weight, lambda _: free(1), lambda _: free(most))

    def rule_names(
        self,
        length: Value,
        weight: Value,
        visits: Callable[[int], Value],
        uses: Callable[[str], Value],
    ) -> Names:
        """The maze's names in the rule language, from a path's measures in the graph's terms."""
        return {
            "length": length,
            "cost": weight if self.graph.scale == 1 else Scaled(weight, self.graph.scale),
            "visits": lambda node: visits(self.graph.node(node)),
            "uses": lambda edge_type: uses(self._known_type(edge_type)),
        }

    @cached_property
    def _types(self) -> frozenset[str]:
        return frozenset({*self.graph.types, *self.terms.automaton.columns} - {None})  # pyright: ignore[reportReturnType]

    def _known_type(self, written: object) -> str:
        name = written if isinstance(written, str) else validated(Text, written)
        if name not in self._types:
            raise InputError(unknown("edge type", name, sorted(self._types)))
        return name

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
