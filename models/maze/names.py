"""The maze's names in the rule language, over a model's variables. `verify` has its own."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable
from typing import Any

from ..core.expressions import Expr, Value
from ..core.model import Model
from ..core.path import Path
from ..directions import DIRECTIONS
from ..language.parse.data import name_value
from ..language.translate.lists import LEAST_ROOM, padded
from ..language.translate.scaled import scaled
from ..language.translate.values import pick
from .lists import LISTS, lists_read
from .puzzle import Maze
from .rules import edge_type

_MOST_TRIED = 60  # of the values of an item, when a rule is tried out


def path_names(maze: Maze, path: Path) -> dict[str, Any]:
    weight = path.cost if maze.declared.mentions("cost") else 0
    names = maze.graph.names
    return rule_names(maze, path.length, weight, lambda node: path.visits(names[node]), path.uses)


def path_lists(maze: Maze, path: Path, model: Model, wanted: Collection[str]) -> dict[str, Any]:
    """Those of the path's lists that are `wanted`, for the rules that the automaton leaves out."""
    if not (lists := [name for name in LISTS if name in wanted]):
        return {}
    steps, crossings = path.steps()
    if not steps:  # there is no path, or only the empty one
        return _free_lists(maze, model, lists, most=0)
    model.add((length := model.derived_var(0, max(len(steps), LEAST_ROOM))) == path.length)
    found = {}
    for name in lists:
        column = [item(maze, name, *crossing) for crossing in crossings]
        options = list(dict.fromkeys(column))
        codes = [*map({option: code for code, option in enumerate(options)}.get, column)]
        chosen = [model.variable_for(pick(codes, step)) for step in steps]
        found[name] = _listed(maze, name, length, [pick(options, code) for code in chosen])
    return found


def free_names(maze: Maze, model: Model) -> dict[str, Any]:
    """The names over unconstrained variables, on which the user's rules are tried out."""

    def free(high: int) -> Value:
        return model.int_var(0, high, answer=False)

    most = max(len(maze.graph.tails), 1)
    weight = free(min(sum(maze.graph.weights), 2**32))
    found = rule_names(maze, free(most), weight, lambda _: free(1), lambda _: free(most))
    return found | _free_lists(maze, model, lists_read(maze), most=LEAST_ROOM)


def item(maze: Maze, name: str, edge: int, head: int) -> Hashable:
    """What a list gains when the path comes to `head` by this edge. A weight is in whole units."""
    graph = maze.graph
    if name == "nodes":
        return name_value(graph.names[head])
    if name == "types":
        return None if (edge_type := graph.types[edge]) is None else name_value(edge_type)
    if name == "weights":
        return graph.weights[edge]
    (row, column), to = (maze.places[graph.names[n]] for n in (graph.across(edge, head), head))
    way = ((to[0] > row) - (to[0] < row), (to[1] > column) - (to[1] < column))
    return next(letter for letter, direction in DIRECTIONS.items() if direction == way)


def _free_lists(maze: Maze, model: Model, lists: Iterable[str], most: int) -> dict[str, Any]:
    """Lists of up to `most` steps. Each item is one of a sample of its values, of every type."""
    model.add((length := model.derived_var(0, LEAST_ROOM)) <= most)
    graph, found = maze.graph, {}
    for name in lists:
        if name == "headings":
            options: list[Any] = [*DIRECTIONS]
        else:
            count = len(graph.names if name == "nodes" else graph.tails)
            every = list(dict.fromkeys(item(maze, name, i, i) for i in range(count))) or [0]
            options = [*every[:_MOST_TRIED], *{type(each): each for each in every}.values()]
            options = list(dict.fromkeys(options))
        codes = [model.derived_var(0, len(options) - 1 if most else 0) for _ in range(LEAST_ROOM)]
        found[name] = _listed(maze, name, length, [pick(options, code) for code in codes])
    return found


def _listed(maze: Maze, name: str, length: Expr, items: list[Any]) -> Any:
    if name == "nodes":
        return padded(length + 1, [item(maze, name, 0, maze.start_node), *items], length.high + 1)
    if name == "weights":
        items = [scaled(each, maze.graph.scale) for each in items]
    return padded(length, items, length.high)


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
