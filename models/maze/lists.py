"""Which of a path's lists the user's rules read, and whether the maze can supply them."""

from __future__ import annotations

from ..errors import InputError
from .puzzle import Maze

LISTS = ("nodes", "types", "weights", "headings")
MEASURES = ("length", "cost", "visits", "uses")


def lists_read(maze: Maze) -> list[str]:
    return [name for name in LISTS if name in maze.declared.reads]


def check_headings(maze: Maze) -> None:
    """Only an edge that runs along a row or a column has a heading."""
    if "headings" not in lists_read(maze) or (maze.grid is not None and not maze.positions):
        return
    graph, places = maze.graph, maze.places
    for ends in zip(graph.tails, graph.heads, strict=True):
        one, other = (graph.names[node] for node in ends)
        if lost := [name for name in (one, other) if name not in places]:
            raise InputError(f"headings needs the position of node {lost[0]}", ("positions",))
        if sum(a != b for a, b in zip(places[one], places[other], strict=True)) != 1:
            cause = f"the edge from {one} to {other} does not run along a row or a column"
            raise InputError(f"{cause}, so it has no heading", ("positions",))
