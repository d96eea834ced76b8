"""`pruned`: compiled searches over the product of the maze and its automaton."""

from __future__ import annotations

from ....models.maze import Maze
from ....models.maze.automaton import MOST_STATES_AT_A_NODE
from ....models.maze.lists import lists_read
from ....models.maze.rules import terms_of
from ....models.problem import Task
from ...protocol import Solver
from ...run import Run
from ..effort import has_more_partial_paths
from ..rulebook import Rulebook
from ..walks import count_walks
from .choice import suits_relaxation

_PRACTICAL_STEPS = 10**9
_HEAVIEST_TOTAL = 2**60


class Pruned(Solver[Maze]):
    """Compiled search that prunes by distances and by what can still be reached."""

    kind = "maze"
    rules = frozenset(
        {"cycle", "order", "avoid", "path", "min_length", "max_length"}
        | {"visit", "visit_all", "before", "longest", "require"}
    )
    # Its kernels read the model's automaton; walks and the user's own rules go by `verify`'s side.
    relies_on = frozenset({"model", "verify"})

    def refusal(self, puzzle: Maze, task: Task) -> str | None:
        if refusal := super().refusal(puzzle, task):
            return refusal
        terms, weights = terms_of(puzzle), puzzle.graph.weights
        if terms.endless:
            return "it takes walks only with a max_length"
        steps = len(weights) * len(terms.automaton.table)
        if lists_read(puzzle):
            steps *= MOST_STATES_AT_A_NODE
        if terms.path == "walk":
            steps += terms.max_length or 0
        if 4 * steps * max(1, max(weights, default=1)) >= _HEAVIEST_TOTAL:
            return "the costs could pass 64 bits"
        return None

    def impractical(self, puzzle: Maze, task: Task) -> str | None:
        other_rules = Rulebook(puzzle).own.others
        is_directed_search = not (other_rules or terms_of(puzzle).marks or puzzle.maximizes)
        if task in ("one", "unique", "best") and is_directed_search:
            return None
        if _counts_by_steps(puzzle, task):
            return None
        returns_to_python = task == "all" or bool(other_rules)
        if has_more_partial_paths(puzzle, _PRACTICAL_STEPS / (500 if returns_to_python else 1)):
            return "there are too many paths to try them one by one"
        return None

    def prepare(self, puzzle: Maze, task: Task) -> None:
        if _counts_by_steps(puzzle, task):
            return
        from .searching import search

        # The kernels that the task needs on a maze of this sort are compiled by using them.
        tiny = Maze(grid="SG").with_rules(
            *([] if suits_relaxation(puzzle, task) else [{"path": "trail"}])
        )
        search(tiny, Run(tiny, "one"))

    def solve(self, puzzle: Maze, run: Run) -> None:
        if _counts_by_steps(puzzle, run.task):
            count_walks(puzzle, run)
            return
        from .searching import search

        search(puzzle, run)


def _counts_by_steps(maze: Maze, task: Task) -> bool:
    return task == "count" and terms_of(maze).path == "walk" and not Rulebook(maze).own.others
