"""Explains a maze by exploring it blind, and by where two paths fork."""

from __future__ import annotations

from ...models.maze import Maze
from ...models.problem import Unfinished
from ...solvers.maze.exploring import explore
from ...solvers.run import Run
from ..explain import conflicts
from ..explain.explanation import Explanation

TASK = "unique"
_MOST_STEPS = 100_000


def explain(puzzle: Maze, told: Explanation, run: Run) -> None:
    paths = told.result.solutions
    if not paths:
        told.narrow(conflicts.among_rules(puzzle, ("path", "longest"), run))
    elif len(paths) > 1:
        # Two paths cannot both be the start of each other, since a path ends at its first goal.
        pairs = zip(paths[0]["edges"], paths[1]["edges"], strict=False)
        fork = next(index for index, (first, second) in enumerate(pairs) if first != second)
        told.differences = [paths[0]["nodes"][fork]]
    told.steps = []
    for step in explore(puzzle):
        run.tick()
        if len(told.steps) == _MOST_STEPS:
            raise Unfinished(f"exploring blind takes more than {_MOST_STEPS:,} steps")
        told.steps.append(step)
