"""A path through a maze as plain values, which is what `verify` judges."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from .puzzle import Maze


class Route(NamedTuple):
    """The names of the nodes that a path visits, and the numbers of the edges that it crosses."""

    maze: Maze
    nodes: Sequence[str]
    edges: Sequence[int]

    @property
    def types(self) -> list[str | None]:
        types = self.maze.graph.types
        return [types[edge] for edge in self.edges]

    @property
    def weight(self) -> int:
        """The sum of the edges' weights, in the graph's whole units."""
        weights = self.maze.graph.weights
        return sum(weights[edge] for edge in self.edges)
