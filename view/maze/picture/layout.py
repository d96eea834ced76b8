"""Where the nodes go: as `positions` says, or else so that distances on paper match the graph's."""

from __future__ import annotations

import cmath
import math
import statistics
from collections.abc import Sequence
from itertools import combinations

from ....models.maze import Maze
from ...shapes import Point

_MOST_TO_BALANCE = 700
_CLOSEST = 0.62  # as a share of the usual edge
_MOST_STRETCH = 2.5


def places(maze: Maze) -> list[Point]:
    """A place for each node, with the usual edge about 1 long and no two nodes on one spot."""
    graph = maze.graph
    neighbours: list[list[int]] = [[] for _ in graph.names]
    for tail, head in zip(graph.tails, graph.heads, strict=True):
        neighbours[tail].append(head)
        neighbours[head].append(tail)
    if any(name in maze.places for name in graph.names):
        points = _as_given(maze)
    elif 2 < len(neighbours) <= _MOST_TO_BALANCE:
        points = _upright(maze, _balanced(neighbours))
    else:
        points = _in_layers(neighbours, maze.start_node)
    return _spread(_apart(points))


def _as_given(maze: Maze) -> list[Point]:
    """Nodes that have no position go in rows below the others."""
    graph = maze.graph
    known = {n: maze.places[name] for n, name in enumerate(graph.names) if name in maze.places}
    largest = max(abs(each) for place in known.values() for each in place) or 1
    given = {node: complex(x / largest, y / largest) for node, (y, x) in known.items()}
    ends = zip(graph.tails, graph.heads, strict=True)
    lengths = [abs(given[a] - given[b]) for a, b in ends if a in given and b in given]
    usual = statistics.median([length for length in lengths if length > 1e-9] or [0.25])
    given = {node: point / usual for node, point in given.items()}
    corner = complex(min(p.real for p in given.values()), max(p.imag for p in given.values()) + 1)
    rest = [node for node in range(len(graph.names)) if node not in given]
    across = max(6, math.isqrt(len(rest)))
    given |= {node: corner + complex(i % across, i // across) for i, node in enumerate(rest)}
    return [given[node] for node in range(len(graph.names))]


def _distances(neighbours: Sequence[Sequence[int]], source: int) -> list[int]:
    """In edges. What cannot be reached counts as just beyond the farthest that can."""
    found, queue = {source: 0}, [source]
    for node in queue:
        for other in neighbours[node]:
            if other not in found:
                found[other] = found[node] + 1
                queue.append(other)
    return [found.get(node, found[queue[-1]] + 1) for node in range(len(neighbours))]


def _balanced(neighbours: Sequence[Sequence[int]]) -> list[Point]:
    """Stress majorisation (Gansner, Koren and North), starting from classical scaling.

    networkx's Kamada-Kawai layout needs SciPy, takes longer, and can twist even a square.
    """
    import numpy as np

    count = len(neighbours)
    wanted = np.array([_distances(neighbours, node) for node in range(count)], dtype=float)
    wanted = np.maximum(wanted, wanted.T)
    centring = np.eye(count) - 1 / count
    sizes, axes = np.linalg.eigh(-centring @ wanted**2 @ centring / 2)
    points = axes[:, -2:] * np.sqrt(np.abs(sizes[-2:])) @ np.array([1j, 1])
    points += 0.01 * np.exp(2.4j * np.arange(count))  # parts nodes that have the same neighbours
    weights = (1 - np.eye(count)) / np.maximum(wanted, 1) ** 2
    inverse = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights)
    for _ in range(min(300, 20_000 // count)):
        gaps = points[:, None] - points
        points = inverse @ (weights * wanted * gaps / np.maximum(np.abs(gaps), 1e-9)).sum(axis=1)
    return points.tolist()


def _upright(maze: Maze, points: Sequence[Point]) -> list[Point]:
    """Turned so that edges run along the axes, and the goal is right of and below the start."""
    ends = zip(maze.graph.tails, maze.graph.heads, strict=True)
    slant = cmath.phase(sum((points[a] - points[b]) ** 4 for a, b in ends)) / 4
    turned = [point * cmath.rect(1, -slant) for point in points]
    way = turned[min(maze.goal_nodes)] - turned[maze.start_node]
    right, down = math.copysign(1, way.real), math.copysign(1, way.imag)
    turned = [complex(point.real * right, point.imag * down) for point in turned]
    is_tall = abs(way.imag) > abs(way.real)
    return [complex(point.imag, point.real) for point in turned] if is_tall else turned


def _in_layers(neighbours: Sequence[Sequence[int]], start: int) -> list[Point]:
    """A column for each distance from the start."""
    layers: dict[int, list[int]] = {}
    for node, distance in enumerate(_distances(neighbours, start)):
        layers.setdefault(distance, []).append(node)
    points = [0j] * len(neighbours)
    for distance, layer in layers.items():
        for row, node in enumerate(layer):
            points[node] = complex(distance, row - len(layer) / 2)
    return points


def _apart(points: Sequence[Point]) -> list[Point]:
    """Nodes that share a spot step aside, in a spiral."""
    crowd: dict[tuple[float, float], int] = {}
    moved = []
    for point in points:
        spot = round(point.real, 2), round(point.imag, 2)
        crowd[spot] = earlier = crowd.get(spot, -1) + 1
        moved.append(point + cmath.rect(0.5 * math.sqrt(earlier), 2.4 * earlier))
    return moved


def _spread(points: list[Point]) -> list[Point]:
    if not 1 < len(points) <= _MOST_TO_BALANCE:
        return points
    closest = min(abs(a - b) for a, b in combinations(points, 2))
    stretch = max(1, _CLOSEST / max(closest, _CLOSEST / _MOST_STRETCH))
    return [point * stretch for point in points]
