"""A maze on a grid: its walls fill cells, or stand between them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from ....models.maze import Maze
from ....models.maze.rules import terms_of
from ...layers.painting import Painter
from ...palette import BLUE, FAINT, FAULT, GREEN, INK, ORANGE, PAPER, SHADE
from ...pictures import cells
from ...pictures.sketch import Sketch
from ...shapes import Group, Lines, Picture, Point, Shape, Style, Text, chevron, circle, rectangle
from ..layers import on_grid

CELL = 32
_WIDEST = 1200
_CELL_NAME = re.compile(r"r([1-9][0-9]{0,5})c([1-9][0-9]{0,5})")


def suits(maze: Maze) -> bool:
    """Whether walls can say it all: plain edges join cells side by side, and fill a rectangle."""
    if maze.grid:
        return True
    graph = maze.graph
    is_plain = all(each is None for each in graph.types) and set(graph.weights) <= {graph.scale}
    if maze.directed or not is_plain or not all(map(_CELL_NAME.fullmatch, graph.names)):
        return False
    points = centres(maze, range(len(graph.names)))
    joins = {frozenset(ends) for ends in zip(graph.tails, graph.heads, strict=True)}
    width, height = _extent(points)
    return (
        len(joins) == len(graph.tails)
        and width * height <= 2 * len(points) * CELL**2
        and all(
            abs(points[a] - points[b]) == CELL
            for a, b in zip(graph.tails, graph.heads, strict=True)
        )
    )


def sketch(maze: Maze, path: Sequence[int]) -> Sketch:
    whole = board(maze, path)
    scale = min(1, max(_WIDEST / max(whole.width, whole.height), 2 / CELL))
    shrunk = Picture(whole.width * scale, whole.height * scale, [Group(whole.shapes, 0, scale)])
    key = "S is the start and G a goal." + " A cross is blocked." * bool(maze.blocked_nodes)
    return Sketch(shrunk, [key + " Steps go only right and down." * maze.directed])


def board(maze: Maze, path: Sequence[int] = ()) -> Picture:
    width, height, walls = _thick_walls(maze.grid) if maze.grid else _thin_walls(maze)
    rules = [[y * 1j, width + y * 1j] for y in range(CELL, height, CELL)]
    rules += [[complex(x), x + height * 1j] for x in range(CELL, width, CELL)]
    zoom = max(1, max(width, height) / _WIDEST / 2)  # marks stay visible on a large grid
    shapes: list[Shape] = [
        Lines([rectangle(0, width, height)], Style(FAINT, 1, SHADE), closed=True),
        Lines(rules, Style(PAPER, 1.5)),
        walls,
    ]
    if maze.draw:
        painter = Painter(on_grid(maze, height // CELL, width // CELL), is_pale=True)
        shapes.append(Group([*painter.under(), *painter.over()], 0, CELL / cells.CELL))
    points = centres(maze, path)
    trail = Lines([points] if path else [], Style(ORANGE, 10 * max(1, zoom * 0.6)))
    shapes.append(Group([trail], tag="path"))
    if terms_of(maze).path != "simple":
        steps = pairwise(points)
        heads = [chevron(0.35 * a + 0.65 * b, b - a, 4) for a, b in steps]
        shapes.append(Lines(heads, Style(INK, 1.5)))
    return Picture(width, height, shapes + _marks(maze, zoom))


def centres(maze: Maze, nodes: Iterable[int]) -> list[Point]:
    """The middle of each node's cell. Its name says where that is, whatever `positions` says."""
    places = (maze.graph.names[node][1:].split("c") for node in nodes)
    return [complex(int(column) - 0.5, int(row) - 0.5) * CELL for row, column in places]


def _extent(points: Sequence[Point]) -> tuple[int, int]:
    right, bottom = max(point.real for point in points), max(point.imag for point in points)
    return int(right + CELL / 2), int(bottom + CELL / 2)


def _thick_walls(grid: str) -> tuple[int, int, Shape]:
    rows = grid.split()
    walls = [
        rectangle(complex(run.start(), row) * CELL, len(run[0]) * CELL, CELL)
        for row, line in enumerate(rows)
        for run in re.finditer("#+", line)
    ]
    return len(rows[0]) * CELL, len(rows) * CELL, Lines(walls, Style(fill=INK), closed=True)


def _thin_walls(maze: Maze) -> tuple[int, int, Shape]:
    graph = maze.graph
    points = centres(maze, range(len(graph.names)))
    doors = {(points[a] + points[b]) / 2 for a, b in zip(graph.tails, graph.heads, strict=True)}
    width, height = _extent(points)
    corners = [complex(x, y) for x in range(0, width, CELL) for y in range(0, height, CELL)]
    sides = ([at, at + way] for at in corners for way in (CELL, CELL * 1j))
    walls = [side for side in sides if sum(side) / 2 not in doors]
    walls.append([complex(width), complex(width, height), height * 1j])
    return width, height, Lines(walls, Style(INK, 3))


def _marks(maze: Maze, zoom: float) -> list[Shape]:
    shapes: list[Shape] = []
    ends = [(node, "G", GREEN) for node in sorted(maze.goal_nodes)] + [(maze.start_node, "S", BLUE)]
    for node, letter, colour in ends:
        disc = [circle(0, 13, Style(fill=colour)), Text(0, letter, 16, PAPER, bold=True)]
        shapes.append(Group(disc, centres(maze, [node])[0], zoom))
    if not terms_of(maze).waypoints.issuperset(
        set(range(len(maze.graph.names))) - maze.blocked_nodes
    ):
        marks = centres(maze, sorted(terms_of(maze).marks))
        shapes += [circle(at, 10, Style(BLUE, 2, dash=(2, 4))) for at in marks]
    cross = Lines([[-8 - 8j, 8 + 8j], [8 - 8j, -8 + 8j]], Style(FAULT, 4))
    for node in sorted(maze.blocked_nodes):
        shapes.append(Group([cross], centres(maze, [node])[0], tag=f"wolf-{node}"))
    return shapes
