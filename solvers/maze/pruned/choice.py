"""Which of the two compiled searches suits a task. Asking this loads neither."""

from __future__ import annotations

from ....models.maze import Maze
from ....models.maze.automaton import automaton_of
from ....models.maze.rules import terms_of
from ....models.problem import Task


def suits_relaxation(maze: Maze, task: Task) -> bool:
    """Whether all that parts a solution from a cheapest walk is that it has no node twice."""
    terms = terms_of(maze)
    if terms.path != "simple" or terms.min_length or terms.marks or automaton_of(maze).others:
        return False
    if task == "unique":
        # Where no walk repeats a node, depth first is quicker.
        return not terms.forgetful or bool(maze.declared.rules)
    return task == "one" or (task == "best" and not terms.longest and terms.max_length is None)
