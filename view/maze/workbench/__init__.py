"""A maze on the workbench: build walls, retype edges, and see where paths can go."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from ....models.maze import Maze
from ...palette import FAINT, ORANGE, YELLOW
from ...shapes import Box, Lines, Point, Shape, Style, circle
from ...workbench.board import MOST_SPOTS, Board, Data
from ...workbench.plain import PlainBoard
from ...workbench.rules import rule_tools
from ..picture import walls
from ..picture.roads import Roads
from ..picture.routes import RADIUS
from .tools import MazeTools, cell_name, edge_names

STARTERS = {
    "Maze with walls": "kind: maze\ngrid: |\n  S.....\n" + "  ......\n" * 4 + "  .....G\n",
    "Maze with typed edges": (
        "kind: maze\nstart: 1\ngoal: 9\nrules:\n  - cycle: [A, B]\nedges:\n"
        + "".join(f"  - [{n}, {n + 1}, A]\n" for n in (1, 2, 4, 5, 7, 8))
        + "".join(f"  - [{n}, {n + 3}, B]\n" for n in range(1, 7))
        + "positions: {"
        + ", ".join(f"{n + 1}: [{n // 3}, {n % 3}]" for n in range(9))
        + "}\n"
    ),
}

_EXAMPLE = ("rare(type)", "uses(type) <= 2", "length % 2 == 0")
_KEY = "Orange: every path goes here. Yellow: some path does. Grey: not yet decided."
_EVERY, _SOME = Style(ORANGE, 12, opacity=0.8), Style(YELLOW, 12, opacity=0.7)
_UNDECIDED = Style(FAINT, 4, dash=(1, 7))


def board(maze: Maze) -> Board:
    if len(maze.graph.names) + len(maze.graph.tails) > MOST_SPOTS:
        return PlainBoard(maze)
    return _MazeBoard(maze)


class _MazeBoard(Board):
    def __init__(self, maze: Maze) -> None:
        graph, tools = maze.graph, MazeTools(maze)
        if has_walls := walls.suits(maze):
            drawn, centres = walls.board(maze), walls.centres(maze, range(len(graph.names)))
            ends = zip(graph.tails, graph.heads, strict=True)
            self._routes = [[centres[tail], centres[head]] for tail, head in ends]
            spots = dict(_grid_spots(maze, int(drawn.height), int(drawn.width)))
        else:
            roads = Roads(maze)
            drawn, self._routes = roads.board(), roads.routes
            spots = dict(_road_spots(maze, roads))
        menu = rule_tools(maze, tools.on_nodes(), _EXAMPLE)
        own = tools.for_walls() if has_walls else tools.for_roads()
        super().__init__(drawn, (), spots, [*own, *menu], _KEY, highlights=True)

    def marks(self, candidates: Data, undecided: Data | None) -> list[Shape]:
        doubts = undecided["edges"] if undecided else [[]] * len(self._routes)
        by_style: dict[Style, list[list[Point]]] = {_UNDECIDED: [], _SOME: [], _EVERY: []}
        for route, found, doubt in zip(self._routes, candidates["edges"], doubts, strict=True):
            if 1 in found:
                by_style[_SOME if 0 in (*found, *doubt) else _EVERY].append(route)
            elif 1 in doubt:
                by_style[_UNDECIDED].append(route)
        return [Lines(routes, style) for style, routes in by_style.items()]

    def spots_in(self, label: str) -> list[str]:
        """Nodes are often numbers, so only a rule that takes nodes is searched for them."""
        if label in self.spots:
            return [label]
        named = re.findall(r"^(?:visit|before|blocked): (.*)|visits\((.*?)\)", label)
        return super().spots_in(" ".join(map(" ".join, named)))


def _grid_spots(maze: Maze, height: int, width: int) -> Iterator[tuple[str, Shape]]:
    """Each cell and, where walls stand between cells, each place for one."""
    side = walls.CELL
    cells = {
        cell_name(row, column): complex(column + 0.5, row + 0.5) * side
        for row in range(height // side)
        for column in range(width // side)
    }
    yield from ((name, Box(at, side, side, Style())) for name, at in cells.items())
    names = {at: name for name, at in cells.items()}
    for at, name in () if maze.grid else names.items():
        for step, size in ((side, (12, side - 8)), (side * 1j, (side - 8, 12))):
            if at + step in names:
                yield f"{name} - {names[at + step]}", Box(at + step / 2, *size, Style(), 4)


def _road_spots(maze: Maze, roads: Roads) -> Iterator[tuple[str, Shape]]:
    for name, route in zip(edge_names(maze), roads.routes, strict=True):
        yield name, Lines([_band(route)], Style(), closed=True)
    for name, centre in zip(maze.graph.names, roads.centres, strict=True):
        yield name, circle(centre, RADIUS + 4, Style())


def _band(route: list[Point]) -> list[Point]:
    """The outline of a strip along the route."""
    sides = [9j * (b - a) / (abs(b - a) or 1) for a, b in pairwise(route)]
    offsets = list(zip(route, [*sides, sides[-1]], strict=True))
    return [at + side for at, side in offsets] + [at - side for at, side in reversed(offsets)]
