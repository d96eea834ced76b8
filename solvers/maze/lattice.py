"""Grids of walls as outside solvers cross them: by four neighbours, or by eight.

A maze's own `grid` has four. One with diagonal steps lists its edges, and blocks its walls.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import product
from typing import Any

from ...models.core.graph import Edge
from ...models.maze import Maze
from ...models.puzzle import per_puzzle
from ..outside.conventions import Conventions

Cell = tuple[int, int]


def name_of(cell: Sequence[int]) -> str:
    return f"r{cell[0] + 1}c{cell[1] + 1}"


def cell_of(name: str) -> Cell:
    row, column = re.findall(r"-?\d+", name)
    return int(row) - 1, int(column) - 1


def ends_of(maze: Maze) -> tuple[Cell, Cell]:
    names = maze.graph.names
    return cell_of(names[maze.start_node]), cell_of(names[min(maze.goal_nodes)])


def grid_maze(rows: Sequence[str], conventions: Conventions, **keys: Any) -> Maze:
    """The maze that a solver with these conventions sees in rows of `#`, `.`, `S` and `G`."""
    plain = Maze(grid="\n".join(rows), directed=conventions.steps == "forward", **keys)
    if conventions.steps not in ("eight", "eight_clear"):
        return plain
    cells = list(product(range(len(rows)), range(len(rows[0]))))
    start, goal = map(name_of, ends_of(plain))
    lattice = {
        "start": start,
        "goal": goal,
        "edges": tuple(_edges(rows, conventions)),
        "blocked": [name_of(cell) for cell in cells if rows[cell[0]][cell[1]] == "#"],
        "positions": {name_of(cell): cell for cell in cells},
    }
    return Maze.from_data(keys | lattice)


@per_puzzle
def rows_of(maze: Maze) -> list[str]:
    """The rows that `grid_maze` was given, or none if this is no grid."""
    if maze.grid or not maze.positions:
        return (maze.grid or "").split()
    height, width = (
        int(max(place[axis] for place in maze.positions.values())) + 1 for axis in (0, 1)
    )
    cells = product(range(height), range(width))
    if height * width != len(maze.positions) or any(
        name_of(c) not in maze.positions for c in cells
    ):
        return []
    ends = {} if maze.start in maze.goal else {maze.start: "S"} | dict.fromkeys(maze.goal, "G")
    marks = dict.fromkeys(maze.blocked, "#") | ends
    return ["".join(marks.get(name_of((r, c)), ".") for c in range(width)) for r in range(height)]


def has_steps(maze: Maze, conventions: Conventions) -> bool:
    """Whether the maze is a grid that allows just the steps of these conventions."""
    if conventions.steps in ("eight", "eight_clear"):
        rows = rows_of(maze)
        return bool(rows) and not maze.directed and maze.edges == tuple(_edges(rows, conventions))
    is_forward = conventions.steps == "forward"
    return bool(maze.grid) and not maze.blocked and maze.directed == is_forward


def _edges(rows: Sequence[str], conventions: Conventions) -> Iterator[Edge]:
    diagonal = Decimal(f"{conventions.diagonal or 1:.6f}").normalize()
    for row, column in product(range(len(rows)), range(len(rows[0]))):
        for down, right in ((0, 1), (1, 0), (1, 1), (1, -1)):
            if row + down == len(rows) or not 0 <= column + right < len(rows[0]):
                continue
            ends = name_of((row, column)), name_of((row + down, column + right))
            if not (down and right):
                yield Edge(*ends)
            elif conventions.steps == "eight" or "#" not in (
                rows[row + down][column] + rows[row][column + right]
            ):
                yield Edge(*ends, None, 1 if diagonal == 1 else diagonal)
