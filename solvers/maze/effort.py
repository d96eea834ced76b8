"""How much work it is to try every path of a maze."""

from __future__ import annotations

import random
from dataclasses import dataclass

from ...models.maze import Maze
from .walker import Walker

_SAMPLE = 40
_MOST_MOVES = 100_000


@dataclass(frozen=True, eq=False)
class _Prefix:
    edge: int
    length: int
    earlier: _Prefix | None


def has_more_partial_paths(maze: Maze, limit: float) -> bool:
    """An estimate, by stochastic enumeration, that stops after a bounded amount of work.

    A sample of the paths of each length stands for all of them. Single random descents would not
    do: under an order, nearly all die long before the depths where the tree is wide.
    """
    walker, rng = Walker(maze), random.Random(0)
    sample: list[_Prefix | None] = [None]
    here, width, total, moves = None, 1.0, 1.0, 0
    while sample and total <= limit and moves < _MOST_MOVES:
        longer = []
        for prefix in sample:
            moves += _move(walker, here, prefix)
            here = prefix
            longer += [_Prefix(edge, len(walker.edges) + 1, prefix) for edge in walker.open_exits()]
        width *= len(longer) / len(sample)
        total += width
        chosen = rng.sample(range(len(longer)), min(len(longer), _SAMPLE))
        sample = [longer[index] for index in sorted(chosen)]
    return total > limit


def _move(walker: Walker, old: _Prefix | None, new: _Prefix | None) -> int:
    """Take the walker from one path to another that is as long or one longer. Counts the steps."""
    edges = []
    if new and new.length > len(walker.edges):
        edges, new = [new.edge], new.earlier
    while old and new and old is not new:
        walker.back()
        edges.append(new.edge)
        old, new = old.earlier, new.earlier
    for edge in reversed(edges):
        walker.forward(edge)
    return len(edges)
