"""How much work it is to try every path of a maze."""

from __future__ import annotations

import math
import random

from ...models.maze import Maze
from ...models.maze.walker import Walker

_PROBES = 200
_MOST_STEPS = 20_000
_ASTRONOMICAL = 10**30


def tree_size(maze: Maze) -> float:
    """About how many partial paths there are, by Knuth's estimate from random descents.

    It is right on average, and tends to be low where a few rare branches hold most of the tree.
    """
    walker, rng = Walker(maze), random.Random(0)
    # A descent along an endless walk stops where it repeats itself.
    seen: set[object] = set()
    total = steps = probes = 0
    while probes < _PROBES and steps < _MOST_STEPS:
        probes, width = probes + 1, 1
        while exits := walker.open_exits():
            width *= len(exits)
            total, steps = total + width, steps + 1
            if total > _ASTRONOMICAL or len(walker.edges) > 50 * _MOST_STEPS:
                return math.inf
            walker.forward(rng.choice(exits))
            if maze.terms.endless:
                if walker.situation() in seen:
                    break
                seen.add(walker.situation())
        seen.clear()
        while walker.edges:
            walker.back()
    return 1 + total / probes
