"""Which of the two compiled searches suits a task. Asking this loads neither."""

from __future__ import annotations

from ....models.maze import Maze
from ....models.maze.rules import terms_of
from ....models.problem import Task


def suits_relaxation(maze: Maze, task: Task) -> bool:
    """Whether all that parts a solution from a cheapest walk is that it has no node twice."""
    terms = terms_of(maze)
    if terms.path != "simple" or terms.min_length or terms.marks or maze.declared.rules:
        return False
    if task == "unique":
        return not terms.forgetful  # where no walk repeats a node, depth first is quicker
    return task == "one" or (task == "best" and not terms.longest and terms.max_length is None)
