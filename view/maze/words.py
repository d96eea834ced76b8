"""A maze's built-in rules in a player's words."""

from __future__ import annotations

from ...models.maze import Maze
from ...models.maze.rules import MazeRule, built_in
from ...models.maze.rules.edge_types import AvoidRule, CycleRule, OrderRule
from ...models.maze.rules.extent import MaxLengthRule, MinLengthRule
from ...models.maze.rules.nodes import BeforeRule, VisitAllRule, VisitRule
from ...models.maze.rules.objective import LongestRule


def captions(maze: Maze) -> list[str]:
    """All but `path`, which the page's first sentence states."""
    patterns = [str(rule.value) for rule in maze.rules if rule.name == OrderRule.name]
    order = "The roads' types, in order, must spell the regular expression “{}”."
    return [*filter(None, map(_caption, built_in(maze))), *map(order.format, patterns)]


def _caption(rule: MazeRule) -> str | None:
    match rule:
        case CycleRule(types=types, first=first):
            opening = "any of them" if first == "any" else first or types[0]
            return (
                f"Take roads in the order {', '.join(types)}, and round again, starting with "
                f"{opening}. You may reach the goal on any of them."
            )
        case AvoidRule(types=types) if types:
            return f"Take no road of type {' or '.join(types)}."
        case MinLengthRule(value=steps):
            return f"The fewest steps that you may take is {steps}."
        case MaxLengthRule(value=steps):
            return f"The most steps that you may take is {steps}."
        case VisitRule(nodes=nodes) if nodes:
            return f"Visit {', '.join(nodes)} on the way{', in any order' * (len(nodes) > 1)}."
        case VisitAllRule():
            return "Visit every place that has no wolf."
        case BeforeRule(key=key, door=door):
            return f"{door} is locked until you have been to {key}."
        case LongestRule():
            return "Find the path that costs the most."
    return None
