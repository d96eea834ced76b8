"""The line that each edge takes. Parallel edges fan out, and none runs through a third node."""

from __future__ import annotations

import cmath
import math
from collections import defaultdict
from collections.abc import Sequence

from ....models.core.graph import Graph
from ...shapes import Point, unit

RADIUS = 16
_FAN = 22
_SEGMENTS = 16
_MOST_TO_CHECK = 1_000_000

# From the tail's centre to the head's, in an odd number of points so that one is the middle.
Route = list[Point]


def routes(graph: Graph, centres: Sequence[Point]) -> list[Route]:
    bundles = defaultdict[tuple[int, int], list[int]](list)
    around = defaultdict[int, list[Point]](list)
    for edge, (tail, head) in enumerate(zip(graph.tails, graph.heads, strict=True)):
        bundles[min(tail, head), max(tail, head)].append(edge)
        if tail != head:
            around[tail].append(unit(centres[head] - centres[tail]))
            around[head].append(unit(centres[tail] - centres[head]))
    obstacles = centres if len(bundles) * len(centres) <= _MOST_TO_CHECK else ()
    found: dict[int, Route] = {}
    for (low, high), edges in bundles.items():
        start, end = centres[low], centres[high]
        if low == high:
            found |= {edge: _loop(start, around[low], i) for i, edge in enumerate(edges)}
            continue
        is_blocked = any(_is_in_the_way(each, start, end) for each in obstacles)
        first = 2 * RADIUS + abs(end - start) / 16 if is_blocked else -_FAN * (len(edges) - 1) / 2
        for index, edge in enumerate(edges):
            arc = _arc(start, end, first + index * _FAN)
            found[edge] = arc if graph.tails[edge] == low else arc[::-1]
    return [found[edge] for edge in range(len(found))]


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


def _loop(centre: Point, taken: Sequence[Point], index: int) -> Route:
    """A circle on the side of the node that has most room; later ones go round the earlier."""
    sides = [cmath.rect(1, math.tau * (eighth - 2) / 8) for eighth in range(8)]
    side = max(sides, key=lambda each: round(min((abs(each - way) for way in taken), default=0), 3))
    reach = side * (RADIUS + 5 + index * _FAN / 2)
    turns = (cmath.rect(1, math.tau * step / 24) for step in range(25))
    return [centre + reach - reach * turn for turn in turns]
