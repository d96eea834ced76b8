"""Which solvers `auto` tries on a maze, and in what order."""

from __future__ import annotations

from collections.abc import Iterator

from ...models.maze import Maze
from ...models.maze.rules import built_in, terms_of
from ...models.problem import Task
from ..auto import Turn
from .rulebook import RULES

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
    # Only the general solvers know a rule that the specialists do not list.
    if any(rule.name not in RULES for rule in built_in(maze)):
        yield Turn(("cpsat",))
        return
    if task == "count":
        yield from _counting(maze)
        return
    many_marks = len(terms_of(maze).marks) > 12 and not terms_of(maze).endless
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
    terms = terms_of(maze)
    return bool(maze.directed or terms.orders or terms.waypoints) or terms.max_length is not None
