"""A maze as text: its grid, its nodes in their places, or else its edges, and then the path."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from rich.text import Text

from ...models.layers import read_layers
from ...models.maze import Maze
from ...models.problem import Solution
from ..layers.characters import characters
from ..layers.marks import Mark
from ..terminal.text import plain
from .layers import on_grid

_WIDEST = 120
_MOST_STEPS = 200
_MOST_EDGES = 40
_ON_PATH = "bold cyan"


def picture(maze: Maze, solution: Solution | None) -> Text:
    nodes = set(solution["nodes"]) if solution else set()
    edges = set(solution["edges"]) if solution else set()
    board = _grid(maze, nodes) if maze.grid else _lattice(maze, nodes, edges)
    if maze.draw and maze.grid:
        board = _with_layers(maze, solution["nodes"] if solution else []) or board
    if solution is not None:
        return Text("\n").join([*board, _route(maze, solution)])
    return Text("\n").join([*(board or [_edge_list(maze)]), _ends(maze)])


def _grid(maze: Maze, on_path: set[str]) -> list[Text]:
    rows = (maze.grid or "").splitlines()
    if max(len(rows), *map(len, rows)) > _WIDEST:
        return []

    def square(name: str, mark: str) -> tuple[str, str]:
        return (mark.replace(".", "o"), _ON_PATH) if name in on_path else (mark, "dim")

    return [
        Text.assemble(*(square(f"r{r}c{c}", mark) for c, mark in enumerate(row, 1)))
        for r, row in enumerate(rows, 1)
    ]


def _with_layers(maze: Maze, path: list[str]) -> list[Text] | None:
    rows = (maze.grid or "").split()
    made = on_grid(maze, len(rows), len(rows[0]))
    wall, end, trail = read_layers([{"shade": "walls"}, {"text": "ends"}, {"lines": "path"}])
    for r, row in enumerate(rows):
        for c, mark in enumerate(row):
            if mark != ".":
                made.marks.append(Mark(wall if mark == "#" else end, (complex(c, r),), mark))
    spots = tuple(complex(*maze.places[name][::-1]) for name in path)
    made.marks.append(Mark(trail, spots, is_answer=True))
    return characters(made)


def _lattice(maze: Maze, on_path: set[str], crossed: set[int]) -> list[Text]:
    """The nodes in their places, if every edge joins two that are side by side."""
    graph = maze.graph
    places = [maze.places.get(name) for name in graph.names]
    spots = [(2 * int(p[0]), 2 * int(p[1])) for p in places if p and p == (int(p[0]), int(p[1]))]
    if len(set(spots)) < len(places):
        return []
    marks: dict[tuple[int, int], Text] = {}
    for node, name in enumerate(graph.names):
        style = "red" if node in maze.blocked_nodes else _ON_PATH if name in on_path else ""
        marks[spots[node]] = plain(f"[{name}]" if node in maze.blocked_nodes else name, style)
    for edge, (tail, head) in enumerate(zip(graph.tails, graph.heads, strict=True)):
        (r, c), (y, x) = spots[tail], spots[head]
        if abs(r - y) + abs(c - x) != 2:
            return []
        arrow = {(0, 2): ">", (0, -2): "<", (2, 0): "v", (-2, 0): "^"}[y - r, x - c]
        sign = (graph.types[edge] or "") + arrow * maze.directed or ("-" if r == y else "|")
        between = marks.setdefault(((r + y) // 2, (c + x) // 2), Text())
        between.append(plain(sign, _ON_PATH if edge in crossed else "dim"))
    rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*marks, strict=True))
    width = max(map(len, marks.values())) + 1
    if max(len(rows), len(columns) * width) > _WIDEST:
        return []
    lines = [Text() for _ in rows]
    for line, row in zip(lines, rows, strict=True):
        for mark in (marks.get((row, column), Text()) for column in columns):
            line.append(" " * (width - len(mark))).append(mark)
        line.rstrip()
    return lines


def _step(maze: Maze, edge: int, head: str) -> str:
    edge_type = maze.graph.types[edge]
    return f" -{edge_type}-{head} " if edge_type else f" -{head} "


def _route(maze: Maze, solution: Solution) -> Text:
    first, *others = solution["nodes"]
    steps = [_step(maze, e, ">") + node for e, node in zip(solution["edges"], others, strict=True)]
    rest = f" ... ({len(steps):,} steps; --json has them)" if len(steps) > _MOST_STEPS else ""
    return plain(first + "".join(steps[:_MOST_STEPS]) + rest, "cyan")


def _edge_list(maze: Maze) -> Text:
    graph = maze.graph
    if not 0 < len(graph.tails) <= _MOST_EDGES:
        return plain(maze.summary())
    ends = zip(graph.tails, graph.heads, strict=True)
    written = (
        graph.names[tail] + _step(maze, edge, ">" * maze.directed) + graph.names[head]
        for edge, (tail, head) in enumerate(ends)
    )
    return plain(", ".join(written))


def _ends(maze: Maze) -> Text:
    def names(nodes: frozenset[int]) -> str:
        return ", ".join(maze.graph.names[node] for node in sorted(nodes)[:_MOST_EDGES])

    blocked = f"; blocked: {names(maze.blocked_nodes)}" if maze.blocked else ""
    return plain(f"from {maze.graph.names[maze.start_node]} to {names(maze.goal_nodes)}{blocked}")


def narration(maze: Maze, steps: list[dict[str, Any]]) -> Iterator[Text]:
    """The moves of the blind search, on one line."""
    legs = []
    for move, run in groupby(steps, key=lambda step: step["move"]):
        nodes = [step["node"] for step in run]
        legs += [f"{move} {leg}" for leg in (nodes if move == "blocked" else [" ".join(nodes)])]
    yield plain(f"Exploring blind: {', '.join(legs)}")
