"""Which solvers `auto` tries on a plan, and for how long."""

from __future__ import annotations

from collections.abc import Iterator

from ...models.problem import Problem, Task
from ..auto import Turn

SOLVERS = {"bfs": "..bfs:BreadthFirst"}


def lineup(puzzle: Problem, task: Task) -> Iterator[Turn]:
    # Most plans have few states. CP-SAT can win where there are many and the plan is short.
    yield Turn(("bfs",), seconds=20, share=0.4)
    yield Turn(("bfs", "cpsat"))
