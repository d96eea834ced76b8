"""Which solvers `auto` tries on a maze, and in what order."""

from __future__ import annotations

from collections.abc import Iterator

from ...models.maze import Maze
from ...models.problem import Task
from ..auto import Turn

# Up to here plain Python may well be done before the compiled search has even loaded.
_SMALL_EDGES = 400
# Beyond this a model takes longer to build than it can save.
_MODELLED_EDGES = 60_000


def lineup(maze: Maze, task: Task) -> Iterator[Turn]:
    if task == "count":
        yield from _counting(maze)
        return
    many_marks = len(maze.terms.marks) > 12 and not maze.terms.endless
    yield Turn(("dijkstra",), seconds=1) if many_marks else Turn(("dijkstra",))
    if len(maze.graph.tails) <= _SMALL_EDGES:
        yield Turn(("dfs",), seconds=0.3, share=0.25)
    if task == "all" or len(maze.graph.tails) > _MODELLED_EDGES:
        yield Turn(("pruned",))
    else:
        # Search and clause learning are each stuck on mazes that the other finds easy.
        yield Turn(("pruned",), seconds=0.5, share=0.25)
        yield Turn(("pruned", "cpsat"))


def _counting(maze: Maze) -> Iterator[Turn]:
    if len(maze.graph.tails) <= _SMALL_EDGES:
        yield Turn(("dfs",), seconds=0.3, share=0.25)
    yield Turn(("frontier",))
    yield Turn(("pruned",))
