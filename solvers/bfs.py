"""`bfs`: one name for the breadth-first search of each kind that has one.

A kind takes part through its module `bfs` among the solvers, which holds its solver as `BFS`.
"""

from __future__ import annotations

from typing import Any

from ..models.kind import part, parts
from ..models.problem import Problem, Task
from .protocol import Solver
from .run import Run


class BreadthFirst(Solver[Problem]):
    """Textbook breadth-first search, in plain Python. It counts plans without listing them."""

    relies_on = frozenset({"verify"})

    @classmethod
    def kinds(cls) -> list[str]:
        return list(parts("solvers", "bfs"))

    def refusal(self, puzzle: Problem, task: Task) -> str | None:
        if (own := _own(puzzle)) is None:
            return f"it takes {' and '.join(self.kinds())} puzzles only"
        return own.refusal(puzzle, task)

    def impractical(self, puzzle: Problem, task: Task) -> str | None:
        return _own(puzzle).impractical(puzzle, task)

    def solve(self, puzzle: Problem, run: Run) -> None:
        _own(puzzle).solve(puzzle, run)


def _own(puzzle: Problem) -> Any:
    return getattr(part(puzzle.kind, "solvers", "bfs"), "BFS", None)
