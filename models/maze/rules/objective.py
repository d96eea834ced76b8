"""The rule that says which path is best."""

from __future__ import annotations

from dataclasses import dataclass

from ..puzzle import Maze
from ..route import Route
from ..terms import Terms
from .base import MazeRule


@dataclass(frozen=True)
class LongestRule(MazeRule):
    name = "longest"
    meaning = "`best` maximises the cost"

    def add_to(self, terms: Terms, maze: Maze) -> None:
        terms.longest = True

    def fault(self, route: Route) -> None:
        """It forbids no path."""
