"""What each click does to a maze's file."""

from __future__ import annotations

from collections import Counter
from functools import partial
from typing import Any

from ....models.errors import InputError
from ....models.language.parse.data import name_value
from ....models.maze import Maze
from ....models.maze.rules import named_types
from ...workbench.board import Click, Tool
from ...workbench.grids import GridText
from ...workbench.rules import typed

_GRID = GridText(between=r"\s", gap="")
_SPARE_TYPES = ("A", "B", "C")


def cell_name(row: int, column: int) -> str:
    return f"r{row + 1}c{column + 1}"


def edge_names(maze: Maze) -> list[str]:
    """Such as `1 - 2`. Unlike its number, an edge's name outlives the removal of another."""
    seen, names, graph = Counter[str](), [], maze.graph
    for tail, head in zip(graph.tails, graph.heads, strict=True):
        seen[name := f"{graph.names[tail]} - {graph.names[head]}"] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return names


class MazeTools:
    def __init__(self, maze: Maze) -> None:
        self._maze = maze
        self._edges = {name: number for number, name in enumerate(edge_names(maze))}
        self._rows = (maze.grid or "").split()
        self._cells = {
            cell_name(r, c): (r, c) for r, row in enumerate(self._rows) for c in range(len(row))
        }

    def for_walls(self) -> list[Tool]:
        if self._maze.grid:
            wall = Tool("Wall", self._fill, "brush", "Click or drag to build or clear walls.")
        else:
            wall = Tool("Wall", self._part, "brush", "Click between two cells.")
        return [wall, *self._for_nodes()]

    def for_roads(self) -> list[Tool]:
        fields, group = {"type": "none", "weight": "1"}, "Edges"
        return [
            Tool("Type", self._next_type, "brush", "Click an edge to give it the next type."),
            Tool("Cut", self._cut, "brush", "Click an edge to remove it."),
            Tool("Join", self._join, "brush", "Drag from one node to another."),
            *self._for_nodes(),
            Tool("Set edges…", self._retype, "menu", "Select edges first.", group, fields),
            Tool("New edge…", self._join, "menu", "Select its two nodes first.", group, fields),
        ]

    def on_nodes(self) -> dict[str, Tool]:
        """The built-in rules that take their value from the selection."""

        def add(name: str, click: Click) -> None:
            click.add_rule({name: list(map(name_value, self._nodes(click)))})

        known = self._maze.built_in_rules()
        return {
            name: Tool(name, partial(add, name), "menu", f"{known[name].meaning}.", "On nodes")
            for name in ("visit", "before")
        }

    def _for_nodes(self) -> list[Tool]:
        return [
            Tool("Start", partial(self._move, "start", "S"), "brush", "Click to move the start."),
            Tool("Goal", partial(self._move, "goal", "G"), "brush", "Click to move the goal."),
            Tool("Block", self._block, "brush", "Click a node to block or unblock it."),
        ]

    def _nodes(self, click: Click) -> list[str]:
        if not (nodes := [name for name in click.spots if name in self._maze.graph.numbers]):
            raise InputError("that needs an open cell" if self._rows else "that needs a node")
        return nodes

    def _edge_numbers(self, click: Click) -> list[int]:
        if not (numbers := [self._edges[name] for name in click.spots if name in self._edges]):
            raise InputError("that needs an edge")
        return numbers

    def _redraw(self, click: Click, marks: dict[tuple[int, int], str]) -> None:
        click.set("grid", _GRID.changed(click.data["grid"], self._rows, marks))

    def _fill(self, click: Click) -> None:
        """A stroke that starts on a wall clears walls, and any other builds them."""
        places = [self._cells[name] for name in click.selection("a cell")]
        marks = {(r, c): self._rows[r][c] for r, c in places if self._rows[r][c] in "#."}
        if not marks:
            raise InputError("a wall cannot stand on the start or a goal")
        first = next(iter(marks.values()))
        self._redraw(click, dict.fromkeys(marks, "." if first == "#" else "#"))

    def _part(self, click: Click) -> None:
        if not (doors := [name.split(" - ") for name in click.spots if " - " in name]):
            raise InputError("click between two cells")
        edges = click.data["edges"]
        for door in doors:
            kept = [edge for edge in edges if set(edge[:2]) != set(door)]
            edges = kept if len(kept) < len(edges) else [*edges, door]
        click.set("edges", edges)

    def _move(self, key: str, mark: str, click: Click) -> None:
        node = self._nodes(click)[-1]
        if mark not in (self._maze.grid or ""):
            click.set(key, name_value(node))
            return
        old = [(r, c) for r, c in self._cells.values() if self._rows[r][c] == mark]
        self._redraw(click, dict.fromkeys(old, ".") | {self._cells[node]: mark})

    def _block(self, click: Click) -> None:
        before, nodes = self._maze.blocked, self._nodes(click)
        blocked = [n for n in before if n not in nodes] + [n for n in nodes if n not in before]
        click.set("blocked", list(map(name_value, blocked)))

    def _next_type(self, click: Click) -> None:
        maze = self._maze
        known = sorted(maze.edge_types | named_types(maze))
        types = known if named_types(maze) and known[1:] else sorted({*known, *_SPARE_TYPES})
        # A rule about types may forbid an edge with none, so such a maze is not offered one.
        has_untyped = None in maze.graph.types or not named_types(maze)
        order = [*types, *[None] * has_untyped]
        for number in self._edge_numbers(click):
            following = order[(order.index(maze.graph.types[number]) + 1) % len(order)]
            edge = click.data["edges"][number]
            edge[2:] = _details(following, *edge[3:])

    def _retype(self, click: Click) -> None:
        for number in self._edge_numbers(click):
            click.data["edges"][number][2:] = _details(typed(click, "type"), typed(click, "weight"))

    def _cut(self, click: Click) -> None:
        gone = self._edge_numbers(click)
        click.set("edges", [edge for n, edge in enumerate(click.data["edges"]) if n not in gone])

    def _join(self, click: Click) -> None:
        if len(nodes := self._nodes(click)) < 2:
            raise InputError("an edge needs two nodes")
        details = _details(typed(click, "type"), typed(click, "weight"))
        click.data["edges"].append([name_value(nodes[0]), name_value(nodes[-1]), *details])


def _details(edge_type: Any, weight: Any = None) -> list[Any]:
    """What follows an edge's ends. A type is text, so that it cannot be taken for a weight."""
    details = [None if edge_type is None else str(edge_type)]
    return [*details, weight] if weight is not None else details * (edge_type is not None)
