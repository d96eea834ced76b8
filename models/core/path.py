"""A path variable: a route through a graph that the solver chooses."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Literal

from ..errors import InputError, unknown
from ..fields import as_text
from . import network
from .circuit import Circuit
from .constraints import Clause, Linear
from .dfa import Dfa
from .expressions import LARGEST, Expr, Value, Var, any_of, total, weighted_sum
from .graph import Graph, read_edges
from .model import Model
from .pattern import parse_pattern

Name = str | int
PathKind = Literal["simple", "trail", "walk"]

_NETWORKS = {"simple": network.simple_paths, "trail": network.trails, "walk": network.walks}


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
        if kind not in _NETWORKS:
            raise InputError(unknown("kind of path", kind, _NETWORKS))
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
        base = network.product(
            edges, order, self._start, set(goals), closed, simple=kind == "simple"
        )
        self._network = _NETWORKS[kind](base, self._limit)
        self._taken = [model.bool_var(f"{name}.{i}") for i in range(len(self._network.links))]
        self._stopped = [model.derived_var() for _ in self._network.nodes]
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
            stops = [self._stopped[stop] for stop in self._stops_at.get(number, ())]
            self._visited[number] = stops[0] if len(stops) == 1 else self._some(stops)
        return self._visited[number]

    def uses(self, edge_type: Name) -> Expr:
        """How many times the path crosses an edge of this type."""
        wanted, types = as_text(edge_type), self._graph.types
        return self._open(self._sum(lambda edge: int(types[edge] == wanted)))

    def crosses(self, edge: int) -> Expr:
        """How many times the path crosses the edge at this index."""
        if edge not in range(len(self._graph.tails)):
            raise InputError(f"there is no edge {edge}")
        return self._open(total(self._takers.get(edge, ())))

    def before(self, key: Name, door: Name) -> Expr:
        """Whether the path keeps out of `door` until it has visited `key`."""
        lacks_key = self._not_yet_at(self._graph.node(key))
        doors = self._stops_at.get(self._graph.node(door), ())
        return self._open(total(lacks_key[stop] for stop in doors)) == 0

    def decode(self, values: Mapping[str, Any] | Sequence[int]) -> dict[str, Any]:
        """The path's `nodes` and `edges`, from a solution's `values` or a full assignment."""
        after = {
            link.tail: link
            for link, taken in zip(self._network.links, self._taken, strict=True)
            if (values[taken.name] if isinstance(values, Mapping) else values[taken.index])
        }
        stop, edges = 0, []
        while stop in after:
            _, stop, edge = after.pop(stop)
            edges.append(edge)
        return self._graph.path(self._start, edges)

    def _form_a_route(self) -> None:
        """The links taken, and a way back from the last stop to the first, form a circuit."""
        model, net, stopped = self._model, self._network, [var.index for var in self._stopped]
        model.add(Clause((stopped[0],) if net.finals else ()), self._name)
        if not (net.finals and net.links):
            return
        links = zip(net.links, self._taken, strict=True)
        arcs = [(link.tail, link.head, taken.index) for link, taken in links]
        arcs += [(stop, stop, ~stopped[stop]) for stop in range(1, len(net.nodes))]
        arcs += [(stop, 0, stopped[stop]) for stop in net.finals]
        circuit = Circuit(tuple(arcs))
        model.add(circuit.degrees() if self._kind == "walk" else circuit, self._name)
        for rivals in net.rivals:
            variables = tuple(stopped[stop] for stop in rivals)
            model.add(Linear((1,) * len(rivals), variables, "<=", 1), self._name)

    def _sum(self, weight: Callable[[int], int]) -> Value:
        weights = [weight(link.edge) for link in self._network.links]
        if sum(weights) > LARGEST // 4:
            raise network.TooLarge("the weights add up to more than a model can hold")
        return weighted_sum(pair for pair in zip(weights, self._taken, strict=True) if pair[0])

    def _measure(self, weight: Callable[[int], int]) -> Expr:
        """A variable for a sum along the path, within the bounds that the graph alone sets."""
        net, value = self._network, self._sum(weight)
        if isinstance(value, int) or not net.finals:
            return self._open(value)
        most_steps = {"simple": len(self._stops_at) - 1, "trail": len(self._takers)}
        steps = min(self._limit, most_steps.get(self._kind, math.inf))
        low = int(net.distances(weight)[0])
        high = min(value.high, int(steps) * max(map(weight, self._takers)))
        measure = self._model.derived_var(low, max(low, high))
        self._model.add(measure == value, self._name)
        return measure

    def _open(self, value: Value) -> Expr:
        """An expression even for a constant, since `~` on a plain truth value is not `not`."""
        return value if isinstance(value, Expr) else self._model.derived_var(value, value)

    def _some(self, stops: Sequence[Var]) -> Expr:
        if not stops:
            return self._open(0)
        some = self._model.derived_var()
        self._model.add(some == (total(stops) if self._kind == "simple" else any_of(stops)))
        return some

    def _not_yet_at(self, key: int) -> list[Var]:
        """For each stop, whether the route comes to it with no earlier stop at `key`."""
        model, net = self._model, self._network
        lacks = [model.derived_var() for _ in net.nodes]
        for stop, (lacking, stopped) in enumerate(zip(lacks, self._stopped, strict=True)):
            model.add(Clause((~lacking.index, stopped.index) if stop else (lacking.index,)))
        for link, taken in zip(net.links, self._taken, strict=True):
            earlier, later = lacks[link.tail].index, lacks[link.head].index
            if net.nodes[link.tail] == key:
                model.add(Clause((~taken.index, ~later)))
            else:
                model.add(Clause((~taken.index, ~earlier, later)))
                model.add(Clause((~taken.index, earlier, ~later)))
        return lacks

    @cached_property
    def _stops_at(self) -> Mapping[int, list[int]]:
        stops = defaultdict(list)
        for stop, node in enumerate(self._network.nodes):
            stops[node].append(stop)
        return stops

    @cached_property
    def _takers(self) -> Mapping[int, list[Var]]:
        takers = defaultdict(list)
        for link, taken in zip(self._network.links, self._taken, strict=True):
            takers[link.edge].append(taken)
        return takers
