"""Slips that leave a maze with no path."""

from __future__ import annotations

from collections.abc import Iterator

from ...models.maze import Maze
from ...models.maze.rules import terms_of


def when_unsolvable(maze: Maze) -> Iterator[str]:
    linked = {*maze.graph.tails, *maze.graph.heads}
    for node in sorted({maze.start_node, *maze.goal_nodes} - linked)[:10]:
        yield f"the node {maze.graph.names[node]!r} is on no edge"
    named = {name for name in terms_of(maze).automaton.columns if name is not None}
    found = {name for name in maze.graph.types if name is not None}
    if named and found and named.isdisjoint(found):
        types = ", ".join(sorted(found)[:10])
        yield f"no edge has a type that the rules name; the edges' types are {types}"
