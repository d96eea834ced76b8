"""Moving AI's game maps, and the scenario files that list routes on them.

A step goes to any of the eight neighbours, a diagonal one costs the root of 2, and it may not cut
a corner. The cell at x, y is the node `r{y + 1}c{x + 1}`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from pathlib import Path, PureWindowsPath
from typing import Any

from ...core.graph import Edge
from ...errors import InputError, brief
from ...files.sources import Fit, NotAPuzzle, Source, opened
from ...files.text import content, narrowed
from ..puzzle import Maze
from .graphs import maze_from

_ROOT_OF_2 = Decimal("1.414214")
# Ground and swamp join each other; water joins only water.
_TERRAIN = str.maketrans("GS@OT", "..###")
_OPENING = re.compile(r"type\s+octile", re.IGNORECASE)
_SCENARIO = re.compile(r"\s*(\d{1,9})\s+(\S(?:.{0,500}?\S)?)((?:\s+\d{1,9}){6})\s+([\d.]{1,30})\s*")


@dataclass
class _Map:
    rows: list[str]
    template: Maze | None = None

    @cached_property
    def places(self) -> dict[str, tuple[int, int]]:
        cells = ((y, x, cell) for y, row in enumerate(self.rows) for x, cell in enumerate(row))
        return {_name(x, y): (y, x) for y, x, cell in cells if cell != "#"}

    @cached_property
    def edges(self) -> list[Edge]:
        rows = [f"{row}#" for row in (*self.rows, "#" * len(self.rows[0]))]
        names = {place: name for name, place in self.places.items()}
        edges = []
        for (y, x), name in names.items():
            here = rows[y][x]
            edges += [
                Edge(name, names[to])
                for to in ((y, x + 1), (y + 1, x))
                if rows[to[0]][to[1]] == here
            ]
            for side in (x + 1, x - 1):
                if here == rows[y][side] == rows[y + 1][x] == rows[y + 1][side]:
                    edges.append(Edge(name, names[y + 1, side], None, _ROOT_OF_2))
        return edges

    def route(self, start: str, goal: str, **labels: Any) -> Maze:
        """The mazes of one map share its graph, which is checked and built once."""
        if self.template and {start, goal} <= self.template.graph.numbers.keys():
            return self.template.rerouted(start, goal, **labels)
        board = {"edges": self.edges, "positions": self.places, "start": start, "goal": goal}
        maze = Maze.from_data(board | labels)
        if maze.graph.exits[maze.start_node] and maze.graph.exits[min(maze.goal_nodes)]:
            self.template = maze
        return maze


def recognise_map(source: Source) -> Fit:
    is_map = any(_OPENING.match(line.strip()) for line in source.sample[:3])
    return Fit.MARKED if is_map else Fit.NONE


def recognise_scenarios(source: Source) -> Fit:
    found = (_SCENARIO.fullmatch(line) for line in source.sample[:5])
    return Fit.MARKED if any(m and ".map" in m[2].lower() for m in found) else Fit.NONE


def read_map(source: Source) -> Iterator[Maze]:
    if source.hints.start is None:
        cause = "a map has no start or goal; name its .scen file, or give --start and --goal"
        raise NotAPuzzle(cause, place=source.place())
    land = _map(source)
    yield maze_from(land.edges, source.hints, source.place(1), land.places, positions=land.places)


def read_scenarios(source: Source) -> Iterator[Maze | InputError]:
    maps: dict[str, _Map] = {}
    for number, line in source.lines():
        text, place = content(line), source.place(number)
        if not (scenario := _SCENARIO.fullmatch(text)):
            if text and (maps or text.split()[0].isdigit()):
                yield InputError("expected BUCKET MAP WIDTH HEIGHT X Y X Y LENGTH", place=place)
            continue
        if scenario[2] not in maps:
            with opened(str(_beside(scenario[2], source, number))) as file:
                maps = {scenario[2]: _map(file)}
        try:
            yield _route(maps[scenario[2]], scenario, str(place))
        except InputError as error:
            yield error.at(place)


def _route(land: _Map, scenario: re.Match[str], name: str) -> Maze:
    width, height, *corners = map(int, scenario[3].split())
    if (width, height) != (size := (len(land.rows[0]), len(land.rows))):
        raise InputError(f"this is for a map of {width}x{height}, not {size[0]}x{size[1]}")
    for x, y in (corners[:2], corners[2:]):
        if _name(x, y) not in land.places:
            raise InputError(f"x {x}, y {y} is not an open cell of the map")
    meta = {"bucket": int(scenario[1]), "optimal": scenario[4]}
    return land.route(_name(*corners[:2]), _name(*corners[2:]), name=name, meta=meta)


def _name(x: int, y: int) -> str:
    return f"r{y + 1}c{x + 1}"


def _beside(written: str, source: Source, number: int) -> Path:
    path = PureWindowsPath(written)  # It splits at either slash.
    for candidate in (source.folder / path.name, source.folder / path.as_posix()):
        try:
            if candidate.is_file():
                return candidate
        except OSError:
            continue
    raise InputError(f"put the map {brief(path.name)} beside this file", place=source.place(number))


def _map(source: Source) -> _Map:
    lines = [(n, narrowed(line).strip()) for n, line in source.all_lines() if line.strip()]
    top = next((at for at, (_, line) in enumerate(lines[:10]) if line.lower() == "map"), 0)
    header = " ".join(line for _, line in lines[:top]).lower()
    sizes = dict(re.findall(r"(height|width)\s+([1-9][0-9]{0,8})", header))
    if len(sizes) < 2:
        raise InputError("a map starts with type, height, width and map", place=source.place(1))
    rows = []
    for number, line in lines[top + 1 :]:
        if stray := re.search(r"[^.GS@OTW]", line.upper()):
            raise InputError(f"{brief(stray[0])} is no terrain", place=source.place(number))
        if len(line) != int(sizes["width"]):
            cause = f"this row has {len(line)} cells, but the width is {sizes['width']}"
            raise InputError(cause, place=source.place(number))
        rows.append(line.upper().translate(_TERRAIN))
    if len(rows) != int(sizes["height"]):
        cause = f"has {len(rows)} rows, but the height is {sizes['height']}"
        raise InputError(cause, place=source.place())
    return _Map(rows)
