"""What the page needs to present a maze."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Any

from ...models.core.expressions import Var
from ...models.core.model import Model
from ...models.errors import InputError
from ...models.language.declared import Names
from ...models.maze import Maze
from ...models.maze.lists import LISTS, MEASURES, lists_read
from ...models.maze.names import item, rule_names
from ...models.maze.rules import terms_of
from ...models.problem import Unfinished
from ...solvers.maze.exploring import explore
from ...solvers.maze.walker import Walker
from ..answers import answer_data
from ..layers.keys import keys
from ..page.conditions import own_captions, own_rules, refuse_other_rules
from ..rendering.svg import to_svg
from ..shapes import Picture, Point
from . import words
from .picture import walls
from .picture.roads import MOST_LABELLED, Roads

_FILES = ("maze.css", "maze-state.js", "maze-map.js", "maze.js")
ASSETS = [Path(__file__).parent / "assets" / name for name in _FILES]
_ENFORCED = (
    *("cycle", "order", "avoid", "path", "min_length", "max_length"),
    *("visit", "visit_all", "before", "longest"),
)
_MOST_GRID_EDGES = 50_000
_MOST_SEARCH_STEPS = 20_000
_LONGEST_WALK = 10_000


def game(maze: Maze, timeout: float) -> dict[str, Any]:
    refuse_other_rules(maze, _ENFORCED)
    graph, most = maze.graph, _MOST_GRID_EDGES if walls.suits(maze) else MOST_LABELLED
    if len(graph.tails) > most:
        raise InputError(f"the page can hold {most:,} edges; this has {maze.summary()}")
    picture, centres, routes = _map(maze)
    ends = zip(graph.tails, graph.heads, graph.types, map(str, graph.weights), strict=True)
    return {
        "names": graph.names,
        "edges": list(ends),
        "exits": graph.exits,
        "scale": graph.scale,
        "start": maze.start_node,
        "goals": sorted(maze.goal_nodes),
        "blocked": sorted(maze.blocked_nodes),
        "picture": to_svg(picture, paper=None),
        "centres": _pairs(centres),
        "routes": [_pairs(route) for route in routes] or None,
        "captions": [*words.captions(maze), *keys(maze.layers, maze), *own_captions(maze)],
        **_rules(maze),
        "search": _search(maze),
        "answer": answer_data(maze, timeout),
    }


def _map(maze: Maze) -> tuple[Picture, list[Point], list[list[Point]]]:
    if walls.suits(maze):
        return walls.board(maze), walls.centres(maze, range(len(maze.graph.names))), []
    roads = Roads(maze)
    return roads.board(), roads.centres, roads.routes


def _pairs(points: Iterable[Point]) -> list[tuple[float, float]]:
    return [(round(point.real, 1), round(point.imag, 1)) for point in points]


def _rules(maze: Maze) -> dict[str, Any]:
    terms, automaton = terms_of(maze), terms_of(maze).automaton
    unbounded = _LONGEST_WALK if terms.path == "walk" else len(maze.graph.tails) + 1
    longest = unbounded if terms.max_length is None else terms.max_length
    return {
        "path": terms.path,
        "order": automaton.table,
        "columns": [automaton.column(each) for each in maze.graph.types],
        "accepting": sorted(automaton.accepting),
        "minLength": terms.min_length,
        "maxLength": longest,
        "waypoints": sorted(terms.waypoints),
        "locks": terms.locks,
        "longest": terms.longest,
        **_own_rules(maze, longest),
    }


def _own_rules(maze: Maze, longest: int) -> dict[str, Any]:
    """The user's rules, and the measure of a path that each variable of a tree stands for."""
    graph, highs = maze.graph, dict[tuple[str, int | str | None], int]()

    def names_in(model: Model) -> Names:
        variables = {key: model.int_var(0, high) for key, high in highs.items()}

        def measure(name: str, of: int | str | None, high: int) -> Var:
            if (name, of) not in variables:
                highs[name, of], variables[name, of] = high, model.int_var(0, high)
            return variables[name, of]

        return rule_names(
            maze,
            measure("length", None, longest),
            measure("weight", None, longest * max(graph.weights, default=0)),
            lambda node: measure("visits", node, 1),
            lambda edge_type: measure("uses", edge_type, longest),
        )

    fractions = ("cost", "weights") if graph.scale != 1 else ()  # A formula has only whole numbers.
    found = own_rules(maze, names_in, {*LISTS, *MEASURES}.difference(fractions), LISTS)
    headed = enumerate(graph.heads) if "headings" in lists_read(maze) else ()
    headings = [item(maze, "headings", edge, head) for edge, head in headed]
    return found | {"measures": list(highs), "headings": headings}


def _search(maze: Maze) -> dict[str, Any]:
    """The blind search, and whether it ends at a "goal", "nowhere", or is "cut" short."""
    steps, walker = [], Walker(maze)
    try:
        for step in islice(explore(maze), _MOST_SEARCH_STEPS):
            steps.append((step["move"], maze.graph.numbers[step["node"]]))
    except Unfinished:
        return {"steps": steps, "end": "cut"}
    has_arrived = steps[-1][0] == "forward" if steps else walker.has_solved()
    end = "cut" if len(steps) == _MOST_SEARCH_STEPS else "goal" if has_arrived else "nowhere"
    return {"steps": steps, "end": end}
