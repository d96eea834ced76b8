"""The line that each edge takes. Parallel edges fan out, and none runs through a third node."""

from __future__ import annotations

import cmath
import math
from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from ....models.core.graph import Graph
from ...shapes import Point, unit

RADIUS = 16
_FAN = 22
_SIDES = [unit(side) for side in (-1j, 1j, -1, 1, -1 - 1j, 1 - 1j, -1 + 1j, 1 + 1j)]
_SEGMENTS = 16
_MOST_TO_CHECK = 1_000_000

# From the tail's centre to the head's, in an odd number of points so that one is the middle.
Route = list[Point]


def routes(graph: Graph, centres: Sequence[Point], label_width: float) -> list[Route]:
    """A route for each edge, far enough from its parallels for a label at the middle of each."""
    bundles = defaultdict[tuple[int, int], list[int]](list)
    for edge, (tail, head) in enumerate(zip(graph.tails, graph.heads, strict=True)):
        bundles[min(tail, head), max(tail, head)].append(edge)
    sides = roomiest_sides(graph, centres)
    obstacles = centres if len(bundles) * len(centres) <= _MOST_TO_CHECK else ()
    found: dict[int, Route] = {}
    for (low, high), edges in bundles.items():
        start, end = centres[low], centres[high]
        if low == high:
            fan = _fan(sides[low], label_width)
            found |= {edge: _loop(start, sides[low], fan, i) for i, edge in enumerate(edges)}
            continue
        is_blocked = any(_is_in_the_way(each, start, end) for each in obstacles)
        fan = _fan(1j * unit(end - start), label_width)
        first = 2 * RADIUS + abs(end - start) / 16 if is_blocked else -fan * (len(edges) - 1) / 2
        for index, edge in enumerate(edges):
            arc = _arc(start, end, first + index * fan)
            found[edge] = arc if graph.tails[edge] == low else arc[::-1]
    return [found[edge] for edge in range(len(found))]


def roomiest_sides(graph: Graph, centres: Sequence[Point]) -> list[Point]:
    """For each node, the one of eight directions that is farthest from its edges."""
    taken: list[list[Point]] = [[] for _ in centres]
    for tail, head in zip(graph.tails, graph.heads, strict=True):
        if tail != head:
            taken[tail].append(unit(centres[head] - centres[tail]))
            taken[head].append(unit(centres[tail] - centres[head]))

    def room(side: Point, ways: Sequence[Point]) -> float:
        return min([1.3, *(abs(side - way) for way in ways)])  # a right angle is room enough

    return [max(_SIDES, key=partial(room, ways=ways)) for ways in taken]


def _fan(aside: Point, label_width: float) -> float:
    """How far apart two labels must be in this direction."""
    return min((label_width + 5) / (abs(aside.real) + 1e-9), _FAN / (abs(aside.imag) + 1e-9))


def before_end(route: Route, distance: float) -> tuple[Point, Point]:
    """Where the route last comes within this distance of its end, and its heading there."""
    end = inner = route[-1]
    for outer in reversed(route):
        if (far := abs(outer - end)) > distance:
            near = abs(inner - end)
            return inner + (outer - inner) * (distance - near) / (far - near), inner - outer
        inner = outer
    return route[len(route) // 2], end - route[0]


def _is_in_the_way(point: Point, start: Point, end: Point) -> bool:
    seen = (point - start) / unit(end - start)
    return 1 < seen.real < abs(end - start) - 1 and abs(seen.imag) < RADIUS + 3


def _arc(start: Point, end: Point, bulge: float) -> Route:
    if not bulge:
        return [start, (start + end) / 2, end]
    aside = -4j * bulge * unit(end - start)
    shares = (step / _SEGMENTS for step in range(_SEGMENTS + 1))
    return [start + (end - start) * t + aside * t * (1 - t) for t in shares]


def _loop(centre: Point, side: Point, fan: float, index: int) -> Route:
    """A circle on this side of the node; later ones go round the earlier."""
    reach = side * (RADIUS + fan * (index + 0.6) / 2)
    turns = (cmath.rect(1, math.tau * step / 24) for step in range(25))
    return [centre + reach - reach * turn for turn in turns]
