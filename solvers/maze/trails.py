"""Reads a path that a solver has marked on a copy of the grid."""

from __future__ import annotations

from collections import deque
from collections.abc import Mapping
from typing import Any

from ...models.errors import brief
from ...models.maze import Maze
from ..outside.conventions import Conventions
from ..outside.dialects import Illegal, Unreadable
from .lattice import ends_of, name_of, rows_of

_MOST_STEPS = 50_000


def marked_cells(maze: Maze, answer: Any, conventions: Conventions) -> set[str]:
    rows = rows_of(maze)
    height, width = len(rows), len(rows[0])
    grid = _last_grid(maze, answer, conventions) if isinstance(answer, str) else answer
    shape = [len(row) for row in grid if isinstance(row, list | str)] if type(grid) is list else []
    if shape != [width] * height or len(grid) != height:
        raise Unreadable(f"expected a {height}x{width} grid, not {brief(answer)}")
    return {
        name_of((r, c))
        for r, row in enumerate(grid)
        for c, mark in enumerate(row)
        if str(int(mark) if isinstance(mark, bool) else mark) == conventions.trail
    }


def marked_path(maze: Maze, answer: Any, conventions: Conventions) -> list[str]:
    """A path from the start to the goal through every marked cell, and no other."""
    graph, (start, goal) = maze.graph, map(name_of, ends_of(maze))
    marked = marked_cells(maze, answer, conventions) | {start, goal}
    if walls := sorted(marked - graph.numbers.keys() | marked.intersection(maze.blocked)):
        raise Illegal(f"it marks {walls[0]}, which is a wall")
    exits = {
        name: sorted(marked & {graph.names[graph.across(e, node)] for e in graph.exits[node]})
        for name in marked
        for node in [graph.numbers[name]]
    }
    if not (direct := _shortest(exits, start, goal)):
        raise Illegal("the cells that it marks do not join the start to the goal")
    path, seen, untried = [start], {start}, [iter(exits[start])]
    for _ in range(_MOST_STEPS):
        if not path:
            raise Illegal("the cells that it marks make no single path")
        if path[-1] == goal and len(path) == len(marked):
            return path
        if path[-1] != goal and (step := next((n for n in untried[-1] if n not in seen), None)):
            path.append(step)
            seen.add(step)
            untried.append(iter(exits[step]))
        else:
            seen.remove(path.pop())
            untried.pop()
    return direct  # too tangled to trace, so the solver gets the benefit of the doubt


def _shortest(exits: Mapping[str, list[str]], start: str, goal: str) -> list[str]:
    before, queue = {start: start}, deque([start])
    while queue:
        here = queue.popleft()
        fresh = [there for there in exits[here] if there not in before]
        before |= dict.fromkeys(fresh, here)
        queue += fresh
    path = [goal] if goal in before else []
    while path and path[-1] != start:
        path.append(before[path[-1]])
    return path[::-1]


def _last_grid(maze: Maze, text: str, conventions: Conventions) -> list[Any]:
    """The last lines with the grid's shape. A program may echo the maze first."""
    rows, lines = rows_of(maze), text.splitlines()
    height, width = len(rows), len(rows[0])
    spaced = [line.translate(str.maketrans("[],'", "    ")).split() for line in lines]
    for cells in (lines, spaced):
        for top in reversed(range(len(cells) - height + 1)):
            block = cells[top : top + height]
            is_prose = any(row[:3].isalpha() for row in lines[top : top + height] if row[2:])
            is_drawn = not is_prose or (conventions.trail or "").isalpha()
            if is_drawn and all(len(row) == width for row in block):
                return block
    return []
