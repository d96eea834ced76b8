"""The maze's names in the rule language, over a model's variables. `verify` has its own."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..core.expressions import Value
from ..core.model import Model
from ..core.path import Path
from ..language.translate.scaled import scaled
from .puzzle import Maze
from .rules import edge_type


def path_names(maze: Maze, path: Path) -> dict[str, Any]:
    weight = path.cost if maze.declared.mentions("cost") else 0
    names = maze.graph.names
    return rule_names(maze, path.length, weight, lambda node: path.visits(names[node]), path.uses)


def free_names(maze: Maze, model: Model) -> dict[str, Any]:
    """The names over unconstrained variables, on which the user's rules are tried out."""

    def free(high: int) -> Value:
        return model.int_var(0, high, answer=False)

    most = max(len(maze.graph.tails), 1)
    weight = free(min(sum(maze.graph.weights), 2**32))
    return rule_names(maze, free(most), weight, lambda _: free(1), lambda _: free(most))


def rule_names(
    maze: Maze,
    length: Value,
    weight: Value,
    visits: Callable[[int], Value],
    uses: Callable[[str], Value],
) -> dict[str, Any]:
    """The names, given a path's measures: its weight in whole units, and its nodes by number."""
    return {
        "length": length,
        "cost": scaled(weight, maze.graph.scale),
        "visits": lambda node: visits(maze.graph.node(node)),
        "uses": lambda name: uses(edge_type(maze, name)),
    }
