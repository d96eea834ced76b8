"""The layers of a maze's `draw` key, on its grid or on the nodes of its map."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...models.errors import InputError
from ...models.maze import Maze
from ..layers.places import Board
from ..layers.scene import Scene, blamed, scene_on
from ..palette import GREY, INK, NAMED
from ..shapes import Box, Point, Shape, Style, Text


def on_grid(maze: Maze, height: int, width: int) -> Scene:
    return scene_on(Board(height, width), maze, maze.layers, {})


def on_nodes(maze: Maze) -> Scene:
    """A mark's spot is its node's number."""
    for layer in maze.layers:
        if layer.mark not in ("shade", "text"):
            cause = f"a map of edges takes shade and text, but not {layer.mark}"
            raise blamed(maze, InputError(cause, layer.value.path))
    return scene_on(Board(1, len(maze.graph.names), maze.graph.numbers), maze, maze.layers, {})


def around_nodes(maze: Maze, centres: Sequence[Point], widths: Sequence[float]) -> Iterator[Shape]:
    """A shading is a ring round its node, and a text stands above it to the right."""
    for mark in on_nodes(maze).marks:
        colour = NAMED.get(mark.colour or "", mark.colour)
        for node in (int(spot.real) for spot in mark.spots):
            if mark.layer.mark == "shade":
                style = Style(fill=colour or GREY, opacity=0.7)
                yield Box(centres[node], widths[node] + 18, 50, style, 25)
            else:
                at = centres[node] + complex(widths[node] / 2 + 3, -22)
                yield Text(at, mark.text, 12, colour or INK, "start", bold=True)
