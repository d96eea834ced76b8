"""A maze as a map of roads, or as a grid of walls, with a path through it."""

from __future__ import annotations

from ....models.maze import Maze
from ....models.problem import Solution
from ....models.words import counted
from ...layers.keys import keys
from ...pictures.sketch import Sketch, listed_rules
from . import roads, walls

_MOST_NAMED = 60


def sketch(maze: Maze, solution: Solution | None) -> Sketch:
    nodes = [maze.graph.numbers[name] for name in solution["nodes"]] if solution else []
    edges = solution["edges"] if solution else []
    has_walls = walls.suits(maze)
    drawn = walls.sketch(maze, nodes) if has_walls else roads.sketch(maze, nodes, edges)
    path = [_path_in_words(maze, solution, has_walls)] if solution else []
    return Sketch(
        drawn.board, [*path, *keys(maze.layers, maze), *listed_rules(maze), *drawn.captions]
    )


def _path_in_words(maze: Maze, solution: Solution, has_walls: bool) -> str:
    names, length = solution["nodes"], len(solution["edges"])
    cost = maze.cost(solution)
    measure = counted(length, "edge") + (f", cost {cost}" if cost != length else "")
    is_named = len(names) <= _MOST_NAMED and not has_walls
    return f"{measure}: {' → '.join(names)}" if is_named else f"A path of {measure}"
