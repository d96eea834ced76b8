"""A maze that was written as a grid."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from ....models.maze import Maze
from ...palette import BLUE, FAINT, FAULT, GREEN, INK, ORANGE, PAPER, SHADE
from ...shapes import Group, Lines, Picture, Point, Shape, Style, Text, chevron, circle, rectangle
from ..sketch import Sketch

CELL = 32
_WIDEST = 1200


def sketch(maze: Maze, path: Sequence[int]) -> Sketch:
    whole = board(maze, path)
    scale = min(1, max(_WIDEST / max(whole.width, whole.height), 2 / CELL))
    shrunk = Picture(whole.width * scale, whole.height * scale, [Group(whole.shapes, 0, scale)])
    key = "S is the start and G a goal." + " A cross is blocked." * bool(maze.blocked_nodes)
    return Sketch(shrunk, [key + " Steps go only right and down." * maze.directed])


def board(maze: Maze, path: Sequence[int] = ()) -> Picture:
    rows = (maze.grid or "").split()
    width, height = len(rows[0]) * CELL, len(rows) * CELL
    walls = [
        rectangle(complex(run.start(), row) * CELL, len(run[0]) * CELL, CELL)
        for row, line in enumerate(rows)
        for run in re.finditer("#+", line)
    ]
    rules = [[y * 1j, width + y * 1j] for y in range(CELL, height, CELL)]
    rules += [[complex(x), x + height * 1j] for x in range(CELL, width, CELL)]
    zoom = max(1, max(width, height) / _WIDEST / 2)  # marks stay visible on a large grid
    shapes: list[Shape] = [
        Lines([rectangle(0, width, height)], Style(FAINT, 1, SHADE), closed=True),
        Lines(rules, Style(PAPER, 1.5)),
        Lines(walls, Style(fill=INK), closed=True),
    ]
    points = centres(maze, path)
    trail = Lines([points] if path else [], Style(ORANGE, 10 * max(1, zoom * 0.6)))
    shapes.append(Group([trail], tag="path"))
    if maze.terms.path != "simple":
        steps = pairwise(points)
        heads = [chevron(0.35 * a + 0.65 * b, b - a, 4) for a, b in steps]
        shapes.append(Lines(heads, Style(INK, 1.5)))
    return Picture(width, height, shapes + _marks(maze, zoom))


def centres(maze: Maze, nodes: Iterable[int]) -> list[Point]:
    """The middle of each node's cell. Its name says where that is, whatever `positions` says."""
    cells = (maze.graph.names[node][1:].split("c") for node in nodes)
    return [complex(int(column) - 0.5, int(row) - 0.5) * CELL for row, column in cells]


def _marks(maze: Maze, zoom: float) -> list[Shape]:
    shapes: list[Shape] = []
    ends = [(node, "G", GREEN) for node in sorted(maze.goal_nodes)] + [(maze.start_node, "S", BLUE)]
    for node, letter, colour in ends:
        disc = [circle(0, 13, Style(fill=colour)), Text(0, letter, 16, PAPER, bold=True)]
        shapes.append(Group(disc, centres(maze, [node])[0], zoom))
    if not maze.terms.waypoints.issuperset(set(range(len(maze.graph.names))) - maze.blocked_nodes):
        marks = centres(maze, sorted(maze.terms.marks))
        shapes += [circle(at, 10, Style(BLUE, 2, dash=(2, 4))) for at in marks]
    cross = Lines([[-8 - 8j, 8 + 8j], [8 - 8j, -8 + 8j]], Style(FAULT, 4))
    for node in sorted(maze.blocked_nodes):
        shapes.append(Group([cross], centres(maze, [node])[0], tag=f"wolf-{node}"))
    return shapes
