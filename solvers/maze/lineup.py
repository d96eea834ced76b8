"""Which solvers `auto` tries on a maze, and in what order."""

from __future__ import annotations

from collections.abc import Iterator

from ...models.maze import Maze
from ...models.problem import Task
from ..auto import Turn

SOLVERS = {
    "dfs": ".dfs:Dfs",
    "dijkstra": ".dijkstra:Dijkstra",
    "pruned": ".pruned:Pruned",
    "frontier": ".frontier:Frontier",
}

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
    # Search settles at once a maze that has few paths, however wide it is.
    yield Turn(("pruned",), seconds=0.5, share=0.25)
    if _may_have_few_paths(maze):
        # Search takes time by the number of paths and `frontier` by the width: either may win.
        yield Turn(("pruned", "frontier"))
    else:
        yield Turn(("frontier",))
        yield Turn(("pruned",))


def _may_have_few_paths(maze: Maze) -> bool:
    """Whether something narrows the paths. If not, any wide maze has too many to list."""
    terms = maze.terms
    return bool(maze.directed or terms.orders or terms.waypoints) or terms.max_length is not None
