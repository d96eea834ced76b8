"""From a graph, whatever held it, to a maze."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

from ...core.graph import DECIMAL_PLACES, Edge
from ...errors import InputError, Place, brief, unknown, validated
from ...fields import Text
from ...files.hints import Hints
from ...files.sources import Source, warn
from ..puzzle import Maze

_LONG_DECIMAL = re.compile(r"[0-9]{1,18}\.[0-9]{7,40}")
_UNREAD_NOTE = re.compile(r"#\s*(rules?|blocked|wolves)\s*[:=]", re.IGNORECASE)
_SAYS_DIRECTED = re.compile(r"#\s*directed graph\b", re.IGNORECASE)  # as SNAP's files open


def maze_from(
    edges: Sequence[Any], hints: Hints, place: Place, nodes: Iterable[str] = (), **keys: Any
) -> Maze:
    """`nodes` are those that the file lists apart from its edges. Hints outrank `keys`."""
    keys = {"name": str(place)} | keys | hints.overrides
    if missing := [key for key in ("start", "goal") if keys.get(key) in (None, [], ())]:
        flags = " and ".join(f"--{key} NODE" for key in missing)
        raise InputError(f"this graph has no {' or '.join(missing)}; give {flags}", place=place)
    known = dict.fromkeys([*nodes, *(str(end) for edge in edges for end in edge[:2])])
    try:
        keys |= known_ends(keys, known)
        maze = Maze.from_data(keys | {"edges": edges})
    except InputError as error:
        raise error.at(place) from None
    if lost := [node for node in known if node not in maze.graph.numbers]:
        warn(place, f"{len(lost):,} of the nodes, such as {brief(lost[0])}, have no edge: left out")
    if hints.directed is None and not maze.directed and _all_go_both_ways(edges):
        warn(place, "each edge is listed both ways, and so is there twice; --directed has it once")
    return maze


def with_rounded_weights(edges: list[Any], place: Place) -> list[Any]:
    """Programs write a measured length with far more decimal places than a maze keeps."""
    long = filter(_LONG_DECIMAL.fullmatch, (str(edge[3]) for edge in edges))
    rounded = {text: round(Decimal(text), DECIMAL_PLACES) for text in long}
    if any(weight != Decimal(text) for text, weight in rounded.items()):
        warn(place, f"the weights are rounded to {DECIMAL_PLACES} decimal places")
    return [(*edge[:3], rounded.get(str(edge[3]), edge[3])) for edge in edges] if rounded else edges


def noted_hints(source: Source, lines: list[tuple[int, str]]) -> Hints:
    """The hints, with gaps filled from the notes of a format that has no place for them."""
    hints = source.hints.with_notes(line for _, line in lines)
    for number, line in lines:
        if unread := _UNREAD_NOTE.match(line):
            warn(source.place(number), f"{unread[1]!r} is only a comment here; use a puzzle file")
        elif hints.directed is None and _SAYS_DIRECTED.match(line):
            hints = replace(hints, directed=True)
    return hints


def _all_go_both_ways(edges: Sequence[Any]) -> bool:
    first = next(((edge[0], edge[1]) for edge in edges if edge[0] != edge[1]), None)
    if len(edges) < 4 or not any((edge[1], edge[0]) == first for edge in edges):
        return False
    listed = set(map(tuple, edges))
    return all((head, tail, *rest) in listed for tail, head, *rest in listed)


def known_ends(keys: dict[str, Any], known: Any) -> dict[str, Any]:
    """The start and goals among the keys. A misspelt one would read as "no path"."""
    ends: dict[str, Any] = {}
    for key in (key for key in ("start", "goal") if key in keys):
        value = keys[key]
        if key == "goal" and isinstance(value, str) and value not in known:
            value = [name.strip() for name in value.split(",")]
        is_many = key == "goal" and isinstance(value, list | tuple | set)
        names = [validated(Text, name, key) for name in (value if is_many else [value])]
        if strange := [name for name in names if name not in known]:
            raise InputError(unknown("node", strange[0], [n[:60] for n in known][:5000]), (key,))
        ends[key] = names if key == "goal" else names[0]
    return ends


def named_edges(maze: Maze) -> Sequence[Edge]:
    """The edges between names, whether the maze lists or draws them."""
    if maze.edges is not None:
        return maze.edges
    names = maze.graph.names
    return [
        Edge(names[a], names[b]) for a, b in zip(maze.graph.tails, maze.graph.heads, strict=True)
    ]


def ends(maze: Maze) -> tuple[str, list[str]]:
    names = maze.graph.names
    return names[maze.start_node], [names[node] for node in sorted(maze.goal_nodes)]


def meaning(maze: Maze) -> dict[str, Any]:
    """All that decides the answers, whether the maze is listed or drawn."""
    order, (start, goals) = tuple if maze.directed else frozenset, ends(maze)
    edges = Counter((order(edge[:2]), *edge[2:]) for edge in named_edges(maze))
    graph = {"direction": maze.directed, "edges": edges, "start and goal": (start, set(goals))}
    return graph | {"blocked nodes": set(maze.blocked), "nodes": set(maze.graph.names)}


def end_notes(maze: Maze) -> str:
    start, goals = ends(maze)
    lines = [f"start: {start}", *(f"goal: {goal}" for goal in goals)]
    return "".join(f"# {line}\n" for line in lines + ["directed: true"] * maze.directed)


def only(mazes: Sequence[Maze]) -> Maze:
    if len(mazes) != 1:
        raise InputError(f"it holds one maze, not {len(mazes):,}")
    return mazes[0]
