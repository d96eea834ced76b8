"""Draws a maze that was written as edges. Each type has both a colour and a label."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from ....models.errors import InputError
from ....models.maze import Maze
from ...palette import FAULT, GREY, HUES, INK, MUTED, PAPER, YELLOW
from ...pictures.sketch import Sketch
from ...shapes import (
    Box,
    Group,
    Lines,
    Picture,
    Point,
    Shape,
    Style,
    Text,
    chevron,
    circle,
    shortened,
    text_width,
    unit,
)
from ..layers import around_nodes
from .layout import places
from .routes import RADIUS, Route, before_end, roomiest_sides, routes

MOST_LABELLED = 5_000
_MOST_EDGES = 250_000
_WIDEST = 4000
_MARGIN = 36
_DASHES = ((), (7, 6), (1, 5))


def sketch(maze: Maze, nodes: Sequence[int], edges: Sequence[int]) -> Sketch:
    if len(maze.graph.tails) > _MOST_EDGES:
        raise InputError(f"a picture can hold {_MOST_EDGES:,} edges; this has {maze.summary()}")
    roads = Roads(maze)
    whole = roads.board(nodes, edges)
    scale = min(1, _WIDEST / max(whole.width, whole.height))
    shrunk = Picture(whole.width * scale, whole.height * scale, [Group(whole.shapes, 0, scale)])
    key = [] if roads.is_labelled else ["The maze is too large to label its nodes and edges."]
    return Sketch(shrunk, key + ["A crossed node is blocked."] * bool(maze.blocked_nodes))


class Roads:
    """The map: `centres` has a point for each node, and `routes` a line for each edge."""

    def __init__(self, maze: Maze) -> None:
        self.maze, self.graph = maze, maze.graph
        self.is_labelled = len(self.graph.tails) <= MOST_LABELLED
        self._edges = range(len(self.graph.tails))
        self._is_weighted = any(weight != self.graph.scale for weight in self.graph.weights)
        label_width = max(map(_label_width, set(map(self._words, self._edges))), default=0)
        spacing = self._spacing(label_width)
        centres = [place * spacing for place in places(maze)]
        lines = routes(self.graph, centres, label_width)
        xs, ys = zip(*((p.real, p.imag) for p in chain(centres, *lines)), strict=True)
        side = max(label_width, *map(self._node_width, range(len(centres)))) / 2 + _MARGIN
        shift = complex(side - min(xs), _MARGIN - min(ys))
        self.width, self.height = max(xs) + shift.real + side, max(ys) + shift.imag + _MARGIN
        self.centres = [centre + shift for centre in centres]
        self.routes = [[point + shift for point in line] for line in lines]
        self._sides = roomiest_sides(self.graph, centres)
        types = sorted({each for each in self.graph.types if each is not None})
        self._pens = {each: _pen(index) for index, each in enumerate(types)}

    def board(self, nodes: Sequence[int] = (), edges: Sequence[int] = ()) -> Picture:
        path = [
            self.routes[edge] if self.graph.tails[edge] == node else self.routes[edge][::-1]
            for node, edge in zip(nodes, edges, strict=False)
        ]
        shapes: list[Shape] = [Group([Lines(path, Style(YELLOW, 17, opacity=0.85))], tag="path")]
        if self.is_labelled:
            shapes += [Group(self._road(e), tag=f"edge-{e}") for e in self._edges]
            steps = () if self.graph.directed else zip(path, nodes[1:], strict=False)
            shapes += [self._arrowhead(route, INK, node) for route, node in steps]
            shapes += [Group(self._label(e), tag=f"edge-{e}") for e in self._edges]
        else:
            shapes += self._bare_roads()
        ends = {self.maze.start_node, *self.maze.goal_nodes, *self.maze.blocked_nodes}
        visited = set(nodes)
        if self.maze.draw:
            widths = list(map(self._node_width, range(len(self.centres))))
            shapes += around_nodes(self.maze, self.centres, widths)
        for node in range(len(self.centres)) if self.is_labelled else sorted(ends):
            shapes += self._node(node, node in visited)
        return Picture(self.width, self.height, shapes)

    def _spacing(self, label_width: float) -> float:
        """The length of the usual edge: room for two half nodes and a label between them."""
        if not self.is_labelled:
            return 40
        graph = self.graph
        bundles = Counter(map(frozenset, zip(graph.tails, graph.heads, strict=True)))
        fan = 16 * min(max(bundles.values(), default=1) - 1, 5)
        crowding = 24 * min(max(len(bundles) / len(graph.names) - 2, 0), 5)
        room = label_width + 40 + fan + crowding
        return max(map(self._node_width, range(len(graph.names)))) + room

    def _pen_of(self, edge: int) -> Style:
        edge_type = self.graph.types[edge]
        return Style(GREY, 2) if edge_type is None else self._pens[edge_type]

    def _road(self, edge: int) -> list[Shape]:
        pen, route = self._pen_of(edge), self.routes[edge]
        head = [self._arrowhead(route, pen.stroke, self.graph.heads[edge])]
        return [Lines([route], pen), *(head if self.graph.directed else ())]

    def _bare_roads(self) -> Iterator[Shape]:
        by_pen = defaultdict[Style, list[Route]](list)
        for edge, route in enumerate(self.routes):
            by_pen[self._pen_of(edge)].append(route)
        return (Lines(lines, pen) for pen, lines in by_pen.items())

    def _arrowhead(self, route: Route, colour: str | None, node: int) -> Shape:
        """It touches the node, whose outline is a circle drawn out sideways."""
        heading = unit(before_end(route, RADIUS)[1])
        stretch, rim = self._node_width(node) / 2 - RADIUS, RADIUS + 3
        rim += 4 * (node in self.maze.goal_nodes)
        across, down = abs(heading.real), abs(heading.imag)
        is_flat = stretch * down > rim * across
        reach = (
            rim / down if is_flat else stretch * across + (rim**2 - (stretch * down) ** 2) ** 0.5
        )
        return Lines([chevron(*before_end(route, reach), 8)], Style(colour, 1, colour), closed=True)

    def _words(self, edge: int) -> str:
        weight = self.graph.unscaled(self.graph.weights[edge]) if self._is_weighted else None
        parts = (self.graph.types[edge], weight)
        return " · ".join(shortened(str(part), 14) for part in parts if part is not None)

    def _label(self, edge: int) -> list[Shape]:
        if not (words := self._words(edge)):
            return []
        route, pen = self.routes[edge], self._pen_of(edge)
        middle, width = route[len(route) // 2], _label_width(words)
        pill = Box(middle, width, 17, Style(pen.stroke, 1.5, PAPER), 8.5)
        return [pill, Text(middle, words, 11, INK, bold=True)]

    def _name(self, node: int) -> str:
        return shortened(self.graph.names[node], 16)

    def _node_width(self, node: int) -> float:
        return max(2 * RADIUS, text_width(self._name(node), 14) + 12)

    def _node(self, node: int, is_visited: bool) -> list[Shape]:
        maze, centre, width = self.maze, self.centres[node], self._node_width(node)
        is_start, is_goal = node == maze.start_node, node in maze.goal_nodes
        outline = Box(
            centre, width, 2 * RADIUS, Style(INK, 1.5, INK if is_start else PAPER), RADIUS
        )
        ring = Box(centre, width + 8, 2 * RADIUS + 8, Style(INK, 1.5, PAPER), RADIUS + 4)
        name = Text(centre, self._name(node), 13, PAPER if is_start else INK, bold=is_visited)
        roles = " and ".join(["start"] * is_start + ["goal"] * is_goal)
        side = self._sides[node]
        aside = complex(side.real * (width + text_width(roles, 10) + 16) / 2, side.imag * 28)
        shapes = [*[ring] * is_goal, outline, name, *_role(centre + aside, roles)]
        drawn: list[Shape] = [Group(shapes, tag=f"node-{node}")]
        if node in maze.blocked_nodes:
            wolf = [replace(outline, style=Style(FAULT, 1.5, FAULT)), replace(name, colour=PAPER)]
            drawn.append(Group(wolf + _cross(centre + width / 2 - 3 - 13j), tag=f"wolf-{node}"))
        return drawn


def _pen(index: int) -> Style:
    lap, hue = divmod(index, len(HUES))
    return Style(HUES[hue], 3, dash=_DASHES[lap % len(_DASHES)])


def _label_width(words: str) -> float:
    return max(17, text_width(words, 11) + 9)


def _role(at: Point, words: str) -> list[Shape]:
    if not words:
        return []
    backing = Box(at, text_width(words, 10) + 6, 12, Style(fill=PAPER), 6)
    return [backing, Text(at, words, 10, MUTED, bold=True)]


def _cross(at: Point) -> list[Shape]:
    strokes = [[at - 3 - 3j, at + 3 + 3j], [at + 3 - 3j, at - 3 + 3j]]
    return [circle(at, 7.5, Style(FAULT, 1.5, PAPER)), Lines(strokes, Style(FAULT, 1.8))]
