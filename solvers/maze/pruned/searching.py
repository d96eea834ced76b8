"""Chooses between the two compiled searches."""

from __future__ import annotations

from ....models.maze import Maze
from ....models.maze.walker import Walker
from ...run import Run
from . import untangles
from .descender import Descender
from .product import FAR, Product
from .untangler import TooDeep, Untangler


def search(maze: Maze, run: Run) -> None:
    walker = Walker(maze)
    run.stats["nodes"] = 0
    if not walker.can_start():
        return
    if maze.start_node in maze.goal_nodes:
        run.take([maze.solution([])] if walker.has_solved() else [])
        return
    product = Product(maze, run)
    if product.steps_to_go[product.start] == FAR:
        return
    if untangles(maze, run.task):
        try:
            run.take(Untangler(maze, product, run).solutions())
            return
        except TooDeep:
            run.solutions, run.count = [], 0  # the other search finds them again
    run.take(Descender(maze, product, run).solutions())
