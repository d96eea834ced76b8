"""The paths that `exhaustive` puts to `verify`: all of them, bar those already at fault."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import count

from ...models.core.checkpoints import watching
from ...models.maze import Maze
from ...models.maze.route import Route
from ...models.maze.rules import built_in
from ...models.problem import Solution, Task, Unfinished
from ..run import Run
from .rulebook import Rulebook, ways_out

_PRACTICAL_EDGES = 300
_PRACTICAL_PATHS = 3000
# Walks with no `max_length` may never run out, so the search for one has to give up.
_PATIENCE_EDGES = 100
_PATIENCE_PATHS = 200_000


def candidates(maze: Maze, run: Run) -> Iterator[Solution]:
    is_endless = Rulebook(maze).endless
    for route in (_ever_longer_walks if is_endless else _partial_paths)(maze, run.tick):
        if maze.graph.numbers[route.nodes[-1]] in maze.goal_nodes:
            yield {"nodes": list(route.nodes), "edges": list(route.edges)}


def impractical(maze: Maze, task: Task) -> str | None:
    if len(maze.graph.tails) <= _PRACTICAL_EDGES:
        for number, route in enumerate(_partial_paths(maze, lambda: None)):
            if number == _PRACTICAL_PATHS or len(route.edges) > _PATIENCE_EDGES:
                break
        else:
            return None
    return "there are too many paths to try them one by one"


def _partial_paths(maze: Maze, tick: Callable[[], None], most: int = -1) -> Iterator[Route]:
    """Each path from the start that has no lasting fault, and no more than `most` edges."""
    graph, lasting = maze.graph, [rule for rule in built_in(maze) if rule.fault_lasts]
    with watching(tick):
        exits = ways_out(maze)
    pending = [(maze.start_node, Route(maze, (graph.names[maze.start_node],), ()))]
    while pending:
        tick()
        here, route = pending.pop()
        if here in maze.blocked_nodes or any(rule.fault(route) for rule in lasting):
            continue
        yield route
        for edge in reversed(exits[here]) if len(route.edges) != most else ():
            there = graph.tails[edge] if graph.heads[edge] == here else graph.heads[edge]
            longer = Route(maze, (*route.nodes, graph.names[there]), (*route.edges, edge))
            pending.append((there, longer))


def _ever_longer_walks(maze: Maze, tick: Callable[[], None]) -> Iterator[Route]:
    longest, tried = len(maze.graph.names) + _PATIENCE_EDGES, count()
    for length in count():
        has_any = False
        for route in _partial_paths(maze, tick, length):
            if length > longest or next(tried) > _PATIENCE_PATHS:
                raise Unfinished(f"walks of under {length} edges do not settle it; add max_length")
            if len(route.edges) == length:
                has_any = True
                yield route
        if not has_any:
            return
