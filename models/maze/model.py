"""The maze as a model: a path variable, and a line for each rule."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..core.model import Model
from ..core.network import Network, TooLarge, product
from ..core.path import Path
from ..problem import Stage, Task, Unfinished

if TYPE_CHECKING:
    from .puzzle import Maze

# The user's rules can ask for a walk of any length, so the search for one has to give up.
_LEAST_PATIENCE = 128


def stages(maze: Maze, task: Task) -> Iterator[Stage]:
    terms = maze.terms
    try:
        if terms.path != "walk" or (terms.longest and task == "best"):
            yield _stage(maze, task, terms.min_length, terms.max_length)
        else:
            yield from _ever_longer_walks(maze, task)
    except TooLarge as error:
        raise Unfinished(error.cause) from None


def _stage(maze: Maze, task: Task, min_length: int, max_length: int | None) -> Stage:
    terms, names, model = maze.terms, maze.graph.names, Model("maze")
    path = Path(
        model,
        maze.graph,
        start=names[maze.start_node],
        goal=[names[node] for node in maze.goal_nodes],
        order=terms.automaton,
        blocked=maze.blocked,
        kind=terms.path,
        max_length=max_length,
    )
    if min_length:
        model.add(path.length >= min_length, "min_length")
    for node in sorted(terms.waypoints):
        model.add(path.visits(names[node]), f"visit: {names[node]}")
    for key, door in terms.locks:
        model.add(path.before(names[key], names[door]), f"before: [{names[key]}, {names[door]}]")
    if maze.declared.rules:
        cost = path.cost if maze.declared.mentions("cost") else 0
        measures = maze.rule_names(path.length, cost, lambda n: path.visits(names[n]), path.uses)
        maze.declared.post(model, measures)
    if task == "best":
        (model.maximize if terms.longest else model.minimize)(path.cost)
    return Stage(model.freeze(), path.decode)


def _ever_longer_walks(maze: Maze, task: Task) -> Iterator[Stage]:
    """Each stage takes the walks in a range of lengths, about twice as long as the last."""
    terms = maze.terms
    walks = product(
        maze.graph, terms.automaton, maze.start_node, maze.goal_nodes, maze.blocked_nodes
    )
    if not walks.finals:
        return
    last = math.inf if terms.max_length is None else terms.max_length
    enough = _longest_walk_that_matters(maze, walks)
    if not maze.declared.rules and task not in ("count", "all"):
        last = min(last, enough)
    shortest = longest = max(terms.min_length, int(walks.steps_to_go[0]))
    while shortest <= last:
        if terms.endless and shortest > max(enough, _LEAST_PATIENCE):
            raise Unfinished(f"walks of under {shortest} edges do not settle it; add max_length")
        stage = _stage(maze, task, shortest, longest)
        beyond = _cheapest_longer_walk(maze, walks, longest) if longest < last else None
        yield Stage(stage.model, stage.decode, beyond)
        if beyond is None:
            return
        shortest, longest = longest + 1, int(min(2 * longest + 1, last))


def _longest_walk_that_matters(maze: Maze, walks: Network) -> int:
    """A length within which lie a cheapest walk, and two walks if there are two.

    Past `min_length`, a walk's future depends only on its stop and on the waypoints and keys that
    it has met, which only grow. If it meets the same situation twice, the stretch between can go.
    So some best walk repeats no situation, and some second walk repeats just one.
    """
    return maze.terms.min_length + 2 * (len(maze.terms.marks) + 1) * len(walks.nodes)


def _cheapest_longer_walk(maze: Maze, walks: Network, length: int) -> int | None:
    """A lower bound on the cost of walks with more edges than this; None if there are none."""
    weights = maze.graph.weights
    to_go = walks.distances(weights.__getitem__)
    spent = {0: 0}
    for _ in range(length + 1):
        reached: dict[int, int] = {}
        for stop, cost in spent.items():
            for _, head, edge in walks.exits[stop]:
                if to_go[head] < math.inf and cost + weights[edge] < reached.get(head, math.inf):
                    reached[head] = cost + weights[edge]
        spent = reached
    return min((cost + int(to_go[stop]) for stop, cost in spent.items()), default=None)
