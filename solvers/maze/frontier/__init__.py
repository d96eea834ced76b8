"""`frontier`: counts a maze's simple paths without listing them.

It decides the edges one by one, and keeps a single count for all the choices that look alike from
the edges still to come (Knuth's Simpath, without the diagram). `reading` and `graph` reduce the
maze, `ordering` finds the order of the edges, and `sweep` runs the `kernels` along it.
"""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from ....models.maze.rules import terms_of
from ....models.problem import Task
from ...protocol import Solver
from ...run import Run
from .graph import GOAL, START, Link, ReducedGraph
from .ordering import OrderSearch
from .reading import graph_of, standing_still_solves

if TYPE_CHECKING:
    from ....models.maze import Maze

__all__ = ["Frontier"]

_MOST_EDGES_TO_SIZE_UP = 20_000
_EFFORT_TO_SIZE_UP = 30_000
_MOST_PRACTICAL_STATES = 1e9


class Frontier(Solver["Maze"]):
    """Counts simple paths exactly, however many, by dynamic programming along a frontier."""

    kind = "maze"
    rules = frozenset(
        {"cycle", "order", "avoid", "path", "min_length", "max_length"}
        | {"visit", "visit_all", "longest"}
    )
    relies_on = frozenset({"model"})
    tasks = ("count",)

    def refusal(self, puzzle: Maze, task: Task) -> str | None:
        if reason := super().refusal(puzzle, task):
            return reason
        return None if terms_of(puzzle).path == "simple" else "it counts simple paths only"

    def impractical(self, puzzle: Maze, task: Task) -> str | None:
        if len(puzzle.graph.tails) > _MOST_EDGES_TO_SIZE_UP:
            return "the maze has too many edges"
        if links := graph_of(puzzle, lambda: None).links:
            order = OrderSearch(links, lambda: None).improve(_EFFORT_TO_SIZE_UP)
            if order.cost > _MOST_PRACTICAL_STATES:
                return f"its frontier would hold {order.width} nodes"
        return None

    def prepare(self, puzzle: Maze, task: Task) -> None:
        _compile()

    def solve(self, puzzle: Maze, run: Run) -> None:
        from .counting import count_paths

        if standing_still_solves(puzzle):
            run.counted(1)
        elif (graph := graph_of(puzzle, run.tick)).links:
            count_paths(graph, run)


@cache
def _compile() -> None:
    """Any graph runs all the kernels."""
    from .sweep import FrontierSweep

    links = (Link((START, GOAL)),)
    FrontierSweep(ReducedGraph(links), links, lambda: None, lambda size: None).step()
