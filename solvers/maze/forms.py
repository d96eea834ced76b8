"""The forms in which outside solvers take a maze: as a graph, or as a grid of walls."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from ...models.maze import Maze
from ..outside.callers import ArrayRows, FileText
from ..outside.conventions import Conventions
from ..outside.dialects.dialect import as_lines
from .lattice import Cell, ends_of, rows_of

Form = Callable[[Maze, Conventions], Any]


def plain_weight(weight: int, scale: int) -> int | float:
    return weight / scale if weight % scale else weight // scale


def _arcs(maze: Maze) -> Iterator[tuple[str, str, str | None, int | float]]:
    graph, names = maze.graph, maze.graph.names
    for tail, head, label, scaled in zip(
        graph.tails, graph.heads, graph.types, graph.weights, strict=True
    ):
        if not maze.blocked_nodes & {tail, head}:
            weight = plain_weight(scaled, graph.scale)
            yield names[tail], names[head], label, weight
            if not graph.directed and head != tail:
                yield names[head], names[tail], label, weight


def _nodes(maze: Maze) -> list[str]:
    return [name for node, name in enumerate(maze.graph.names) if node not in maze.blocked_nodes]


def _weighted(maze: Maze) -> dict[str, dict[str, float]]:
    exits: dict[str, dict[str, float]] = {name: {} for name in _nodes(maze)}
    for tail, head, _, weight in _arcs(maze):
        exits[tail][head] = min(weight, exits[tail].get(head, weight))
    return exits


def _walls(maze: Maze, conventions: Conventions) -> list[list[int]]:
    return [[int(mark == "#") for mark in row] for row in rows_of(maze)]


def _floors(maze: Maze, conventions: Conventions) -> list[list[int]]:
    return [[int(mark != "#") for mark in row] for row in rows_of(maze)]


def _lines(maze: Maze, conventions: Conventions) -> list[str]:
    marks = conventions.marks or "#.SG"
    spelling = str.maketrans("#.SG", marks.ljust(4, marks[1]))
    return [row.translate(spelling) for row in rows_of(maze)]


def _end(maze: Maze, which: int, conventions: Conventions) -> Cell:
    row, column = ends_of(maze)[which]
    return (column, row) if conventions.axes == "x_y" else (row, column)


GRAPH_FORMS: dict[str, Form] = {
    "arcs": lambda maze, _: [arc[:3] for arc in _arcs(maze)],
    "pairs": lambda maze, _: [arc[:2] for arc in _arcs(maze)],
    "graph": lambda maze, _: {name: list(exits) for name, exits in _weighted(maze).items()},
    "weighted": lambda maze, _: _weighted(maze),
    "adjacency": lambda maze, _: {name: list(to.items()) for name, to in _weighted(maze).items()},
    "nodes": lambda maze, _: _nodes(maze),
    "start": lambda maze, _: maze.graph.names[maze.start_node],
    "goal": lambda maze, _: maze.graph.names[min(maze.goal_nodes)],
}
NUMBER_FORMS: dict[str, Form] = {
    "grid": _walls,
    "array": lambda maze, how: ArrayRows(_walls(maze, how)),
    "mask": _floors,
    "mask_array": lambda maze, how: ArrayRows(_floors(maze, how)),
}
TEXT_FORMS: dict[str, Form] = {
    "lines": _lines,
    "chars": lambda maze, how: [list(line) for line in _lines(maze, how)],
    "text": lambda maze, how: "\n".join(_lines(maze, how)),
    "spaced": lambda maze, how: as_lines(_lines(maze, how)),
    "file": lambda maze, how: FileText("\n".join(_lines(maze, how))),
}
END_FORMS: dict[str, Form] = {
    "start_cell": lambda maze, how: _end(maze, 0, how),
    "goal_cell": lambda maze, how: _end(maze, 1, how),
    "start_row": lambda maze, _: ends_of(maze)[0][0],
    "start_column": lambda maze, _: ends_of(maze)[0][1],
    "goal_row": lambda maze, _: ends_of(maze)[1][0],
    "goal_column": lambda maze, _: ends_of(maze)[1][1],
    "ends": lambda maze, how: as_lines([_end(maze, 0, how), _end(maze, 1, how)]),
}
SIZE_FORMS: dict[str, Form] = {
    "height": lambda maze, _: len(rows_of(maze)),
    "width": lambda maze, _: len(rows_of(maze)[0]),
    "size": lambda maze, _: len(rows_of(maze)),
    "shape": lambda maze, _: f"{len(rows_of(maze))} {len(rows_of(maze)[0])}",
    "width_height": lambda maze, _: f"{len(rows_of(maze)[0])} {len(rows_of(maze))}",
}
GRID_FORMS = NUMBER_FORMS | TEXT_FORMS | END_FORMS | SIZE_FORMS


def is_grid(conventions: Conventions) -> bool:
    return not GRID_FORMS.keys().isdisjoint(conventions.forms)


def names_ends(conventions: Conventions) -> bool:
    """Whether the solver is given both ends beside the maze."""
    starts = {name.partition("_")[0] for name in conventions.forms}
    return {"start", "goal"} <= starts or bool(starts & {"ends", "puzzle"})


def marks_ends(conventions: Conventions) -> bool:
    is_text = not TEXT_FORMS.keys().isdisjoint(conventions.forms)
    return is_text and len(set(conventions.marks or "#.SG")) == 4
