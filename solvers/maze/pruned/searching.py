"""Runs the compiled search that suits the maze."""

from __future__ import annotations

from ....models.core.checkpoints import watching
from ....models.maze import Maze
from ....models.maze.automaton import automaton_of
from ....models.maze.rules import terms_of
from ...run import Run
from ..dijkstra import cheapest_walks
from ..rulebook import Rulebook
from .choice import suits_relaxation
from .depth_first import DepthFirstSearch
from .product import FAR, ProductArrays
from .relaxation import RelaxationSearch, TooDeep

_MOST_STATES = 50_000


def search(maze: Maze, run: Run) -> None:
    rules = Rulebook(maze)
    run.stats["nodes"] = 0
    if not rules.can_start:
        return
    if maze.start_node in maze.goal_nodes:
        run.take([] if maze.violation(standing := maze.solution([])) else [standing])
        return
    with watching(run.tick):
        automaton_of(maze)
    product = ProductArrays(maze, run)
    if product.steps_to_go[product.start] == FAR:
        return
    if suits_relaxation(maze, run.task):
        try:
            run.take(RelaxationSearch(maze, product, run).solutions())
            return
        except TooDeep:
            run.solutions, run.count = [], 0  # the other search finds them again
    lowest = 0
    if _walks_are_a_guide(maze, product, run):
        # Every path is a walk, so the cheapest walk is a bound, and often a solution itself.
        if (edges := next(cheapest_walks(maze, rules, run), None)) is None:
            return
        if not maze.violation(walk := maze.solution(edges)):
            run.found(walk)
            return
        lowest = int(product.weights[edges].sum())
    run.take(DepthFirstSearch(maze, product, run).solutions(lowest))


def _walks_are_a_guide(maze: Maze, product: ProductArrays, run: Run) -> bool:
    """Whether they know of rules that the product does not, and are few enough to search."""
    terms = terms_of(maze)
    states = (product.vertices << min(len(terms.marks), 64)) * (terms.min_length + 1)
    seeks_any_or_cheapest = run.task == "one" or (run.task == "best" and not terms.longest)
    return seeks_any_or_cheapest and product.vertices < states <= _MOST_STATES
