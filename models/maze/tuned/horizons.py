"""A model holds walks up to some length only, so this chooses ranges of lengths to try in turn."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

from ...core.checkpoints import paced
from ...core.product import ProductGraph, product
from ...problem import Task, Unfinished
from ..automaton import automaton_of
from ..puzzle import Maze
from ..rules import terms_of
from ..terms import Terms

# The user's rules can ask for a walk of any length, so the search for one has to give up.
_LEAST_PATIENCE = 128


class Horizon(NamedTuple):
    """A range of lengths. No longer walk costs less than `beyond`, which is None for the last."""

    lengths: range | None = None
    beyond: int | None = None


def horizons(maze: Maze, task: Task) -> Iterator[Horizon]:
    """For walks, each range is about twice as long as the last. Other paths need no range."""
    terms = terms_of(maze)
    if terms.path != "walk" or (terms.longest and task == "best"):
        yield Horizon()
        return
    order, other_rules = automaton_of(maze)
    walks = product(maze.graph, order, maze.start_node, maze.goal_nodes, maze.blocked_nodes)
    if not walks.finals:
        return
    last = math.inf if terms.max_length is None else terms.max_length
    enough = _longest_walk_that_matters(terms, walks)
    if terms.is_complete and not other_rules and task not in ("count", "all"):
        last = min(last, enough)
    shortest = longest = max(terms.min_length, int(walks.steps_to_go[0]))
    while shortest <= last:
        if terms.endless and shortest > max(enough, _LEAST_PATIENCE):
            raise Unfinished(f"walks of under {shortest} edges do not settle it; add max_length")
        beyond = _cheapest_longer_walk(maze, walks, longest) if longest < last else None
        yield Horizon(range(shortest, longest + 1), beyond)
        if beyond is None:
            return
        shortest, longest = longest + 1, int(min(2 * longest + 1, last))


def _longest_walk_that_matters(terms: Terms, walks: ProductGraph) -> int:
    """A length within which lie a cheapest walk, and two walks if there are two.

    Past `min_length`, a walk's future depends only on its vertex and on the waypoints and keys that
    it has met, which only grow. If it meets the same state twice, the stretch between can go.
    So some best walk repeats no state, and some second walk repeats just one.
    """
    return terms.min_length + 2 * (len(terms.marks) + 1) * len(walks.nodes)


def _cheapest_longer_walk(maze: Maze, walks: ProductGraph, length: int) -> int | None:
    """A lower bound on the cost of walks with more edges than this; None if there are none."""
    weights = maze.graph.weights
    to_go = walks.distances(weights.__getitem__)
    spent = {0: 0}
    for _ in range(length + 1):
        reached: dict[int, int] = {}
        for vertex, cost in paced(spent.items()):
            for _, head, edge in walks.exits[vertex]:
                if to_go[head] < math.inf and cost + weights[edge] < reached.get(head, math.inf):
                    reached[head] = cost + weights[edge]
        spent = reached
    return min((cost + int(to_go[vertex]) for vertex, cost in spent.items()), default=None)
