"""A graph with typed, weighted edges, held in columns so that millions of edges stay cheap."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from ..errors import InputError, brief, unknown
from ..fields import as_text
from .checkpoints import paced

DECIMAL_PLACES = 6
HEAVIEST = 10**18

Weight = int | Decimal


class Numeral(str):
    """An edge's type that was written as a number with no weight after it, perhaps by mistake."""

    __slots__ = ()


class Edge(NamedTuple):
    """An edge as the user wrote it, between two names."""

    tail: str
    head: str
    type: str | None = None
    weight: Weight = 1

    def to_data(self) -> list[Any]:
        if self.weight == 1:
            return list(self[: 2 if self.type is None else 3])
        if isinstance(self.weight, int):
            return list(self)
        number = float(self.weight)
        return [*self[:3], number if Decimal(repr(number)) == self.weight else str(self.weight)]


def read_edges(rows: object) -> tuple[Edge, ...]:
    """Edges from rows of [from, to], [from, to, type] or [from, to, type, weight]."""
    if not isinstance(rows, Iterable) or isinstance(rows, str | bytes | dict):
        raise InputError(f"should be a list of edges, not {brief(rows)}")
    edges = []
    for index, row in paced(enumerate(paced(rows))):
        try:
            edges.append(_read_edge(row))
        except InputError as error:
            raise error.under(index) from None
    return tuple(edges)


def _read_edge(row: object) -> Edge:
    if not isinstance(row, list | tuple) or not 2 <= len(row) <= 4:
        shapes = "[from, to], [from, to, type] or [from, to, type, weight]"
        raise InputError(f"an edge is {shapes}, not {brief(row)}")
    if len(row) == 3 and type(row[2]) in (int, float, Decimal):
        return Edge(_text(row, 0), _text(row, 1), Numeral(row[2]))
    return Edge(
        _text(row, 0),
        _text(row, 1),
        _text(row, 2) if len(row) > 2 and row[2] is not None else None,
        _read_weight(_text(row, 3)) if len(row) > 3 else 1,
    )


def _text(row: Sequence[object], position: int) -> str:
    try:
        return as_text(row[position])
    except ValueError as error:
        raise InputError(str(error), (position,)) from None


@lru_cache(maxsize=4096)
def _read_weight(text: str) -> Weight:
    try:
        weight = Decimal(text)
    except InvalidOperation:
        raise InputError(f"a weight is a number, not {brief(text)}", (3,)) from None
    if not weight.is_finite() or not 0 <= weight <= HEAVIEST:
        raise InputError(f"a weight is a number from 0 to 10**18, not {brief(text)}", (3,))
    if round(weight, DECIMAL_PLACES) != weight:
        raise InputError(f"a weight has at most six decimal places, not {brief(text)}", (3,))
    return int(weight) if weight == int(weight) else weight.normalize()


@dataclass(frozen=True)
class Graph:
    """Nodes and edges are numbered from 0. `weights` are whole numbers: `scale` of them make 1."""

    names: Sequence[str]
    tails: Sequence[int]
    heads: Sequence[int]
    types: Sequence[str | None]
    weights: Sequence[int]
    scale: int = 1
    directed: bool = False

    @classmethod
    def of(cls, edges: Sequence[Edge], nodes: Iterable[str], directed: bool) -> Graph:
        """The graph of these edges and of these further nodes, which need not be on any edge."""
        numbers: dict[str, int] = {}
        tails, heads = [], []
        for tail, head, _, _ in paced(edges):
            tails.append(numbers.setdefault(tail, len(numbers)))
            heads.append(numbers.setdefault(head, len(numbers)))
        for name in nodes:
            numbers.setdefault(name, len(numbers))
        distinct = {edge.weight for edge in edges}
        scale = 10 ** max((_places(weight) for weight in distinct), default=0)
        whole = {weight: int(Fraction(weight) * scale) for weight in distinct}
        types, weights = [edge.type for edge in edges], [whole[edge.weight] for edge in edges]
        return cls(list(numbers), tails, heads, types, weights, scale, directed)

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {name: node for node, name in enumerate(self.names)}

    @cached_property
    def exits(self) -> list[list[int]]:
        """For each node, the edges that can be crossed from it, in order. A loop comes once."""
        exits: list[list[int]] = [[] for _ in self.names]
        for edge, (tail, head) in paced(enumerate(zip(self.tails, self.heads, strict=True))):
            exits[tail].append(edge)
            if not self.directed and head != tail:
                exits[head].append(edge)
        return exits

    def across(self, edge: int, node: int) -> int:
        """The end of the edge that is not `node`."""
        return self.tails[edge] + self.heads[edge] - node

    def crossing(self, edge: int, node: int) -> int:
        """A number for leaving the node by the edge: twice the edge's, plus 1 if backwards."""
        return 2 * edge + (self.tails[edge] != node)

    def node(self, name: object) -> int:
        """The number of the node that the user calls `name`."""
        if not isinstance(name, str | int | float | Decimal):
            raise InputError(f"a node is named by text or a number, not {brief(name)}")
        if (node := self.numbers.get(as_text(name))) is None:
            raise InputError(unknown("node", as_text(name), self.names[:5000]))
        return node

    def unscaled(self, weight: int) -> Weight:
        """A sum of `weights`, exactly, in the user's unit."""
        whole, part = divmod(weight, self.scale)
        places = len(str(self.scale)) - 1
        return Decimal(f"{whole}.{part:0{places}}".rstrip("0")) if part else whole

    def path(self, start: int, edges: Iterable[int]) -> dict[str, Any]:
        """The path that crosses these edges from `start`, as results show it."""
        crossed, nodes = list(edges), [start]
        for edge in crossed:
            nodes.append(self.across(edge, nodes[-1]))
        return {"nodes": [self.names[node] for node in nodes], "edges": crossed}


def _places(weight: Weight) -> int:
    return 0 if isinstance(weight, int) else -int(weight.as_tuple().exponent)
