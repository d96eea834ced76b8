"""The nodes and edges that every path through a maze uses, that some do, and that none does."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from rich.text import Text

from ...models.maze import Maze
from ..terminal.candidates import Shaped
from ..terminal.text import plain

_WIDEST = 120
_MOST_NAMES = 60
# Each use's mark on a grid, its words and its style.
_USES = {
    "o": ("on every path", "bold cyan"),
    "+": ("on some paths", "green"),
    ".": ("on no path", "dim"),
    "?": ("undecided", "yellow"),
}


def picture(maze: Maze, candidates: Shaped, undecided: Shaped | None) -> Text:
    def use(key: str, place: str | int) -> str:
        if undecided and undecided[key][place]:
            return "?"
        return {(1,): "o", (0, 1): "+", (0,): "."}[tuple(candidates[key][place])]

    graph = maze.graph
    nodes = {name: use("nodes", name) for name in graph.names}
    rows = (maze.grid or "").splitlines()
    if rows and len(rows[0]) <= _WIDEST:
        return Text("\n").join(_grid(rows, nodes))
    edges = [(_edge_name(maze, edge), use("edges", edge)) for edge in range(len(graph.tails))]
    return Text("\n").join([*_grouped("Nodes", [*nodes.items()]), *_grouped("Edges", edges)])


def _grid(rows: list[str], nodes: Mapping[str, str]) -> Iterator[Text]:
    def square(name: str, drawn: str) -> tuple[str, str]:
        mark = nodes.get(name, ".")
        return mark if drawn == "." else drawn, _USES[mark][1]

    for r, row in enumerate(rows, 1):
        yield Text.assemble(*(square(f"r{r}c{c}", drawn) for c, drawn in enumerate(row, 1)))
    shown = set(nodes.values())
    keys = [
        Text(f"{mark} {words}", style) for mark, (words, style) in _USES.items() if mark in shown
    ]
    yield Text("   ").join(keys)


def _grouped(title: str, uses: list[tuple[str, str]]) -> Iterator[Text]:
    for mark, (words, style) in _USES.items():
        if names := [name for name, use in uses if use == mark]:
            rest = f", ... ({len(names):,}; --json has them)" if len(names) > _MOST_NAMES else ""
            listing = plain(", ".join(names[:_MOST_NAMES]) + rest, style)
            yield Text.assemble(f"{title} {words}: ", listing)


def _edge_name(maze: Maze, edge: int) -> str:
    graph, edge_type = maze.graph, maze.graph.types[edge]
    link = (f"-{edge_type}-" if edge_type else "-") + ">" * maze.directed
    return f"{graph.names[graph.tails[edge]]} {link} {graph.names[graph.heads[edge]]}"
