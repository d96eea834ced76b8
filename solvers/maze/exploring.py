"""Exploring blind: how somebody with no map, who learns of a wolf only on meeting it, gets out."""

from __future__ import annotations

import math
from collections.abc import Iterator

from ...models.maze.puzzle import Maze
from ...models.problem import Unfinished
from .rulebook import Rulebook
from .walker import Walker

Step = dict[str, str]


def explore(maze: Maze) -> Iterator[Step]:
    """Each step as a `move` ("forward", "blocked" or "back") and the `node` that it leads to.

    The walker tries right, down, left and up, never breaks a rule, and backs out of dead ends. The
    steps end at a goal, or back at the start if there is no solution. Under rules that remember the
    way, a dead end may be worth another try, and there can be exponentially many steps.
    """
    walker, names = Walker(maze), maze.graph.names
    rules = walker.rules
    if not rules.can_start:
        yield {"move": "blocked", "node": names[maze.start_node]}
        return
    remembers = rules.endless or (walker.knows_all_rules and _past_is_irrelevant(rules))
    known = {walker.state()}
    untried = [_clockwise(walker)]
    while not walker.has_solved():
        edge = next(untried[-1], None)
        if edge is None and not walker.edges:
            if remembers and not walker.knows_all_rules:
                raise Unfinished("under your own rules, exploring a walk needs max_length")
            return
        if edge is None:
            untried.pop()
            walker.back()
            yield {"move": "back", "node": names[walker.nodes[-1]]}
        elif walker.beyond(edge) in maze.blocked_nodes:
            yield {"move": "blocked", "node": names[walker.beyond(edge)]}
        else:
            walker.forward(edge)
            if remembers and walker.state() in known:
                walker.back()
                continue
            if remembers:
                known.add(walker.state())
            untried.append(_clockwise(walker))
            yield {"move": "forward", "node": names[walker.nodes[-1]]}


def _past_is_irrelevant(rules: Rulebook) -> bool:
    """Whether a state that was a dead end once is so however it is reached."""
    return rules.path == "walk" or (rules.max_length is None and rules.allows_shortcuts())


def _clockwise(walker: Walker) -> Iterator[int]:
    """The exits, clockwise from the right; those with no direction come last, as listed."""
    places, names = walker.maze.places, walker.maze.graph.names
    here = places.get(names[walker.nodes[-1]])

    def bearing(edge: int) -> float:
        there = places.get(names[walker.beyond(edge)])
        if here is None or there is None or here == there:
            return math.inf
        return math.atan2(there[0] - here[0], there[1] - here[1]) % math.tau

    return iter(sorted(walker.exits(), key=bearing))
