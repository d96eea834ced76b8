"""A path variable: a route through a graph that the solver chooses."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Literal

from ..errors import InputError, unknown
from ..fields import as_text
from .constraints import Circuit, Clause, Linear
from .dfa import Dfa
from .expressions import LARGEST, Expr, Value, Var, any_of, element, total, weighted_sum
from .graph import Graph, read_edges
from .model import Model
from .pattern import parse_pattern
from .product import PathTooLarge, product, simple_paths, trails, walks

Name = str | int
PathKind = Literal["simple", "trail", "walk"]

_MOST_PLACES = 40_000  # steps times vertices
_UNFOLDINGS = {"simple": simple_paths, "trail": trails, "walk": walks}


class Path:
    """A path from `start` that ends the first time that it reaches `goal`, or one of several.

    >>> model = Model()
    >>> roads = [(1, 2, "bus", 3), (2, 3, "rail", 4), (1, 3, "air", 9)]
    >>> path = Path(model, roads, start=1, goal=3, order="bus* rail*")
    >>> model.add(path.visits(2))
    >>> model.minimize(path.cost)

    An edge is (from, to), (from, to, type) or (from, to, type, weight). `order` is a regular
    expression that the types along the path must match. A "simple" path has no node twice, a
    "trail" no edge twice, and a "walk" needs `max_length`. Each path is one solution of the model,
    and `decode` reads it back. Several paths in one model need different names.
    """

    def __init__(
        self,
        model: Model,
        edges: Iterable[Sequence[Any]] | Graph,
        start: Name,
        goal: Name | Iterable[Name],
        *,
        directed: bool = False,
        order: str | Dfa | None = None,
        blocked: Iterable[Name] = (),
        kind: PathKind = "simple",
        max_length: int | None = None,
        name: str = "path",
    ) -> None:
        if kind not in _UNFOLDINGS:
            raise InputError(unknown("kind of path", kind, _UNFOLDINGS))
        if kind == "walk" and max_length is None:
            raise InputError("a walk needs a max_length")
        ends = [start, *([goal] if isinstance(goal, str | int) else goal)]
        if not isinstance(edges, Graph):
            edges = Graph.of(read_edges(edges), map(as_text, ends), directed)
        if not isinstance(order, Dfa):
            order = Dfa.of([] if order is None else [parse_pattern(order)])
        self._model, self._graph, self._kind, self._name = model, edges, kind, name
        self._start, *goals = map(edges.node, ends)
        self._limit = math.inf if max_length is None else max_length
        closed = set(map(edges.node, blocked))
        base = product(edges, order, self._start, set(goals), closed, simple=kind == "simple")
        self._product = _UNFOLDINGS[kind](base, self._limit)
        self._taken = [model.bool_var(f"{name}.{i}") for i in range(len(self._product.arcs))]
        self._reached = [model.derived_var() for _ in self._product.nodes]
        self._visited: dict[int, Expr] = {}
        model.register(name, self)
        self._form_a_route()
        if max_length is not None:
            model.add(self.length <= max_length, name)

    @cached_property
    def length(self) -> Expr:
        """How many edges the path crosses."""
        return self._measure(lambda edge: 1)

    @cached_property
    def cost(self) -> Expr:
        """The sum of their weights, times `scale`."""
        return self._measure(self._graph.weights.__getitem__)

    @property
    def scale(self) -> int:
        """The power of ten that makes every weight whole: 1, unless some have decimals."""
        return self._graph.scale

    def visits(self, node: Name) -> Expr:
        """Whether the path visits the node. It visits its start."""
        number = self._graph.node(node)
        if number not in self._visited:
            vertices = [self._reached[vertex] for vertex in self._vertices_at.get(number, ())]
            self._visited[number] = (
                vertices[0] if len(vertices) == 1 else self._any_reached(vertices)
            )
        return self._visited[number]

    def uses(self, edge_type: Name) -> Expr:
        """How many times the path crosses an edge of this type."""
        wanted, types = as_text(edge_type), self._graph.types
        return self._expression(self._sum(lambda edge: int(types[edge] == wanted)))

    def crosses(self, edge: int) -> Expr:
        """How many times the path crosses the edge at this index."""
        if edge not in range(len(self._graph.tails)):
            raise InputError(f"there is no edge {edge}")
        return self._expression(total(self._arcs_along.get(edge, ())))

    def before(self, key: Name, door: Name) -> Expr:
        """Whether the path keeps out of `door` until it has visited `key`."""
        lacks_key = self._not_yet_at(self._graph.node(key))
        doors = self._vertices_at.get(self._graph.node(door), ())
        return self._expression(total(lacks_key[vertex] for vertex in doors)) == 0

    def steps(self) -> tuple[list[Value], list[tuple[int, int]]]:
        """For each step that it can have, an index into a list of edges and the nodes they reach.

        Past the end of the path, an index means nothing.
        """
        graph, model = self._product, self._model
        if not (graph.finals and graph.arcs):
            return [], []
        if self.length.high * len(graph.nodes) > _MOST_PLACES:
            raise PathTooLarge("the path is too long to model step by step")
        leaving: list[list[tuple[int, Var]]] = [[] for _ in graph.nodes]
        for number, (arc, taken) in enumerate(zip(graph.arcs, self._taken, strict=True)):
            leaving[arc.tail].append((number, taken))
        exits = [model.derived_var(0, max(len(graph.arcs) - 1, 1)) for _ in leaving]
        for chosen, options in zip(exits, leaving, strict=True):
            model.add(chosen == weighted_sum(options), self._name)
        steps, vertex = [], 0
        for _ in range(self.length.high):
            steps.append(model.variable_for(element(exits, vertex)))
            vertex = model.variable_for(element([arc.head for arc in graph.arcs], steps[-1]))
        return steps, [(arc.edge, graph.nodes[arc.head]) for arc in graph.arcs]

    def decode(self, values: Mapping[str, Any] | Sequence[int]) -> dict[str, Any]:
        """The path's `nodes` and `edges`, from a solution's `values` or a full assignment."""
        after = {
            arc.tail: arc
            for arc, taken in zip(self._product.arcs, self._taken, strict=True)
            if (values[taken.name] if isinstance(values, Mapping) else values[taken.index])
        }
        vertex, edges = 0, []
        while vertex in after:
            _, vertex, edge = after.pop(vertex)
            edges.append(edge)
        return self._graph.path(self._start, edges)

    def _form_a_route(self) -> None:
        """The arcs taken, and a way back from the last vertex to the first, form a circuit."""
        model, graph, reached = self._model, self._product, [var.index for var in self._reached]
        model.add(Clause((reached[0],) if graph.finals else ()), self._name)
        if not (graph.finals and graph.arcs):
            return
        arcs = zip(graph.arcs, self._taken, strict=True)
        choices = [(arc.tail, arc.head, taken.index) for arc, taken in arcs]
        choices += [(vertex, vertex, ~reached[vertex]) for vertex in range(1, len(graph.nodes))]
        choices += [(vertex, 0, reached[vertex]) for vertex in graph.finals]
        circuit = Circuit(tuple(choices))
        model.add(circuit.degrees() if self._kind == "walk" else circuit, self._name)
        for rivals in graph.rivals:
            variables = tuple(reached[vertex] for vertex in rivals)
            model.add(Linear((1,) * len(rivals), variables, "<=", 1), self._name)

    def _sum(self, weight: Callable[[int], int]) -> Value:
        weights = [weight(arc.edge) for arc in self._product.arcs]
        if sum(weights) > LARGEST // 4:
            raise PathTooLarge("the weights add up to more than a model can hold")
        return weighted_sum(pair for pair in zip(weights, self._taken, strict=True) if pair[0])

    def _measure(self, weight: Callable[[int], int]) -> Expr:
        """A variable for a sum along the path, within the bounds that the graph alone sets."""
        graph, value = self._product, self._sum(weight)
        if isinstance(value, int) or not graph.finals:
            return self._expression(value)
        most_steps = {"simple": len(self._vertices_at) - 1, "trail": len(self._arcs_along)}
        steps = min(self._limit, most_steps.get(self._kind, math.inf))
        low = int(graph.distances(weight)[0])
        high = min(value.high, int(steps) * max(map(weight, self._arcs_along)))
        measure = self._model.derived_var(low, max(low, high))
        self._model.add(measure == value, self._name)
        return measure

    def _expression(self, value: Value) -> Expr:
        """An expression even for a constant, since `~` on a plain truth value is not `not`."""
        return value if isinstance(value, Expr) else self._model.derived_var(value, value)

    def _any_reached(self, vertices: Sequence[Var]) -> Expr:
        if not vertices:
            return self._expression(0)
        some = self._model.derived_var()
        self._model.add(some == (total(vertices) if self._kind == "simple" else any_of(vertices)))
        return some

    def _not_yet_at(self, key: int) -> list[Var]:
        """For each vertex, whether the route comes to it with no earlier vertex at `key`."""
        model, graph = self._model, self._product
        lacks = [model.derived_var() for _ in graph.nodes]
        for vertex, (lacking, reached) in enumerate(zip(lacks, self._reached, strict=True)):
            model.add(Clause((~lacking.index, reached.index) if vertex else (lacking.index,)))
        for arc, taken in zip(graph.arcs, self._taken, strict=True):
            earlier, later = lacks[arc.tail].index, lacks[arc.head].index
            if graph.nodes[arc.tail] == key:
                model.add(Clause((~taken.index, ~later)))
            else:
                model.add(Clause((~taken.index, ~earlier, later)))
                model.add(Clause((~taken.index, earlier, ~later)))
        return lacks

    @cached_property
    def _vertices_at(self) -> Mapping[int, list[int]]:
        vertices = defaultdict(list)
        for vertex, node in enumerate(self._product.nodes):
            vertices[node].append(vertex)
        return vertices

    @cached_property
    def _arcs_along(self) -> Mapping[int, list[Var]]:
        along = defaultdict(list)
        for arc, taken in zip(self._product.arcs, self._taken, strict=True):
            along[arc.edge].append(taken)
        return along
