"""Turns a scene into shapes."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ..palette import ANSWER, FAINT, GREY, INK, MUTED, NAMED, PAPER, SHADE, SLATE, WHITE
from ..pictures.cells import CELL, Spot, centre, outline, reading_order
from ..shapes import (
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
    rectangle,
    text_width,
    unit,
)
from .marks import Mark
from .scene import Scene

_PITCH = 0.62 * CELL  # between clues that stand outside the board
_RIM = 6
_TINT = 0.45
_DIGIT = 0.54 * CELL


@dataclass(frozen=True)
class Target:
    """Where in a picture one entry of a parameter or a variable lies, and how it is marked."""

    name: str
    index: tuple[int, ...]
    centre: Point
    width: float
    height: float
    mark: str


@dataclass(frozen=True)
class Painting:
    picture: Picture
    targets: Sequence[Target]


def painted(scene: Scene) -> Painting:
    """The scene on a board of its own."""
    painter = Painter(scene)
    shapes = [*painter.under(), *painter.rulings(), *painter.over()]
    left, top, right, bottom = painter.bounds()
    origin = complex(_RIM - left, _RIM - top)
    size = (right - left + 2 * _RIM, bottom - top + 2 * _RIM)
    targets = []
    for layer, entry in scene.entries:
        spot = entry.spots[0]
        width, height = painter.room(spot)
        at = painter.point(spot) + origin
        targets.append(Target(layer.name or "", entry.indices or (), at, width, height, layer.mark))
    return Painting(Picture(*size, [Group(shapes, origin)]), targets)


class Painter:
    """`is_pale` is for a board that has digits of its own, which no mark may hide."""

    def __init__(self, scene: Scene, *, is_pale: bool = False) -> None:
        self._scene, self._is_pale = scene, is_pale
        self._height, self._width = scene.board.height, scene.board.width
        self._dark = {
            spot
            for mark in scene.of("shade", "circles")
            if self._is_dark(mark)
            for spot in mark.spots
        }
        self._circled = {spot for mark in scene.of("circles") for spot in mark.spots}

    def under(self) -> list[Shape]:
        """What goes under the board's own lines."""
        squares = defaultdict[Style, list[list[Point]]](list)
        for mark in self._scene.of("shade"):
            for spot in mark.spots:
                width, height = self.room(spot)
                corner = self.point(spot) - complex(width, height) / 2
                squares[self._fill(mark)].append(rectangle(corner, width, height))
        shapes: list[Shape] = [Lines(each, fill, closed=True) for fill, each in squares.items()]
        return shapes + self._drawn("lines") if self._is_pale else shapes

    def over(self) -> list[Shape]:
        shapes = [*self._drawn("slashes", "regions", "cages"), *self._strokes()]
        lines = () if self._is_pale else ("lines",)
        return shapes + self._drawn(*lines, "pieces", "circles", "dots", "text")

    def rulings(self) -> list[Shape]:
        height, width, style = self._height, self._width, self._scene.style
        if style == "dots":  # a stroke of no length, with round ends
            corners = (complex(x, y) * CELL for y in range(height + 1) for x in range(width + 1))
            return [Lines([[at, at + 0.01] for at in corners], Style(INK, 6))]
        if style == "boxes":
            corners = (complex(x, y) * CELL for y in range(height) for x in range(width))
            boxes = [rectangle(at + 8 + 8j, CELL - 16, CELL - 16) for at in corners]
            return [Lines(boxes, Style(INK, 1.5), closed=True)]
        if style == "none":
            return []
        rules = [[complex(x * CELL), complex(x, height) * CELL] for x in range(1, width)]
        rules += [[y * CELL * 1j, complex(width, y) * CELL] for y in range(1, height)]
        pen = Style(GREY, 1, dash=(3, 5)) if style == "dashed" else Style(FAINT, 1.2)
        frame = Lines([rectangle(0, width * CELL, height * CELL)], Style(INK, 3), closed=True)
        return [Lines(rules, pen), frame]

    def point(self, spot: Spot) -> Point:
        return complex(_along(spot.real, self._width), _along(spot.imag, self._height))

    def room(self, spot: Spot) -> tuple[float, float]:
        """The width and height of a cell, or of the narrower place on a border or outside."""

        def length(at: float, cells: int) -> float:
            return 0.45 * CELL if at % 1 else CELL if 0 <= at < cells else _PITCH

        return length(spot.real, self._width), length(spot.imag, self._height)

    def bounds(self) -> tuple[float, float, float, float]:
        """The left, top, right and bottom of the board with all that lies outside it."""
        corners = [0j, complex(self._width, self._height) * CELL]
        filled = self._scene.of("shade", "circles", "dots", "text", "pieces")
        spots = [spot for mark in filled for spot in mark.spots]
        blanks = (each.spots[0] for layer, each in self._scene.entries if layer.mark == "text")
        for spot in {*spots, *blanks}:
            half = complex(*self.room(spot)) / 2
            corners += [self.point(spot) - half, self.point(spot) + half]
        for mark in self._scene.of("text"):
            if out := self._label_side(mark):
                reach = text_width(mark.text, 17) - _PITCH / 2 + 8
                corners.append(self.point(mark.middle) + out * reach)
        xs, ys = [each.real for each in corners], [each.imag for each in corners]
        return min(xs), min(ys), max(xs), max(ys)

    def _drawn(self, *marks: str) -> list[Shape]:
        shown = self._scene.of(*marks)
        return [shape for mark in shown for shape in getattr(self, f"_{mark.layer.mark}")(mark)]

    def _pen(self, mark: Mark, clue: str = INK) -> str:
        if mark.colour:
            return NAMED.get(mark.colour, mark.colour)
        return ANSWER if mark.is_answer else clue

    def _is_dark(self, mark: Mark) -> bool:
        if mark.layer.mark == "shade" and not self._is_pale and mark.colour is None:
            return True
        return mark.colour == "black" and not self._is_pale

    def _fill(self, mark: Mark) -> Style:
        if self._is_dark(mark):
            return Style(fill=SLATE if mark.is_answer else NAMED["black"])
        if mark.colour == "white":
            return Style(fill=WHITE)
        colour = NAMED.get(mark.colour or "grey", mark.colour)
        return Style(fill=colour, opacity=0.3 if mark.colour == "black" else _TINT)

    def _slashes(self, mark: Mark) -> Iterator[Shape]:
        half = (1 - 1j if mark.text == "/" else 1 + 1j) * CELL / 2
        for spot in mark.spots:
            style = Style(WHITE, 1.2) if spot in self._dark else Style(self._pen(mark), 2.5)
            yield Lines([[centre(spot) - half, centre(spot) + half]], style)

    def _regions(self, mark: Mark) -> Iterator[Shape]:
        yield Lines(outline(mark.spots), Style(self._pen(mark), 3))

    def _cages(self, mark: Mark) -> Iterator[Shape]:
        yield Lines(outline(mark.spots, 4), Style(self._pen(mark), 1.2, dash=(3, 3.7)))
        if mark.text:
            width = text_width(mark.text, 11) + 2
            at = min(mark.spots, key=reading_order) * CELL + complex(2 + width / 2, 8.5)
            yield from (Box(at, width, 12, Style(fill=PAPER)), Text(at, mark.text, 11, INK))

    def _strokes(self) -> Iterator[Shape]:
        """Edges run along the borders between cells, and links across them."""
        strokes = defaultdict[Style, list[list[Point]]](list)
        for mark in self._scene.of("edges", "links"):
            across = 1 if mark.middle.real % 1 else 1j
            way = across if mark.layer.mark == "links" else across * 1j
            ends = [centre(mark.middle + half * way) for half in (-0.5, 0.5)]
            pen = Style(self._pen(mark), 3 if mark.is_double else 5)
            strokes[pen] += _doubled(ends) if mark.is_double else [ends]
        return (Lines(parts, pen) for pen, parts in strokes.items())

    def _lines(self, mark: Mark) -> Iterator[Shape]:
        points, ends = list(map(self.point, mark.spots)), mark.layer.ends
        colour = self._pen(mark, GREY)
        is_thin = ends == "arrow" or mark.is_double
        wash = _paler(colour) if self._is_pale and not is_thin else colour
        pen = Style(wash, 3 if is_thin else 11 if self._is_pale else 5)
        yield Lines(_doubled(points) if mark.is_double else [points], pen)
        if ends == "arrow" and len(points) > 1:
            heading = unit(points[-1] - points[-2])
            yield Lines([chevron(points[-1], heading, 9)], Style(colour, 3))
        if ends == "bulb" or len(points) == 1:
            yield circle(points[0], 0.36 * CELL, Style(fill=wash))
        if ends == "circles":
            yield from (circle(points[i], 0.38 * CELL, Style(colour, 2, PAPER)) for i in (0, -1))

    def _pieces(self, mark: Mark) -> Iterator[Shape]:
        fill = _paler(self._pen(mark)) if mark.colour else SHADE
        edge = self._pen(mark, MUTED)
        blocks = [_span(mark.spots)] if _is_rectangle(mark.spots) else list(_blocks(mark.spots))
        # All the rims first, so that the fills hide those that lie inside the piece.
        for style in (Style(edge, 3), Style(fill=fill)):
            for first, last in blocks:
                size = (last - first) * CELL + (CELL - 8) * (1 + 1j)
                yield Box(centre((first + last) / 2), size.real, size.imag, style, 8)
        if mark.text:
            at = mark.middle if len(blocks) == 1 else min(mark.spots, key=reading_order)
            yield Text(centre(at), mark.text, _fitted(mark.text, _DIGIT, CELL - 14), INK)

    def _circles(self, mark: Mark) -> Iterator[Shape]:
        rim = ANSWER if mark.is_answer else INK
        for spot in mark.spots:
            at, radius = self.point(spot), min(0.36 * CELL, 0.55 * min(self.room(spot)))
            if not self._is_pale:
                yield circle(at, radius, Style(fill=WHITE))
            if mark.colour:
                yield circle(at, radius, self._fill(mark))
            yield circle(at, radius, Style(rim, 1.8))

    def _dots(self, mark: Mark) -> Iterator[Shape]:
        at, fill = self.point(mark.middle), NAMED.get(mark.colour or "white", mark.colour)
        yield circle(at, 9 if mark.text else 5.5, Style(INK, 1.2, fill))
        if mark.text:
            colour = NAMED["black"] if mark.colour in (None, "white", "yellow") else WHITE
            yield Text(at, mark.text, _fitted(mark.text, 12, 15), colour, bold=True)

    def _text(self, mark: Mark) -> Iterator[Shape]:
        spot, words, corner = mark.middle, mark.text, mark.layer.corner
        colour = self._pen(mark)
        if spot in self._dark and not mark.colour:
            colour = WHITE
        if corner:
            way = complex(1 if "right" in corner else -1, 1 if "bottom" in corner else -1)
            size, reach = (11, 0.34) if self._is_pale else (15, 0.26)
            at = self.point(min(mark.spots, key=reading_order)) + way * reach * CELL
            yield Text(at, words, _fitted(words, size, (1 - 2 * reach) * CELL), colour)
            return
        at, (width, height) = self.point(spot), self.room(spot)
        if out := self._label_side(mark):
            anchor = "start" if out > 0 else "end"
            yield Text(at - out * (_PITCH / 2 - 8), words, 17, MUTED, anchor)
            return
        if self._scene.style == "boxes":
            width = 13 if spot.real % 1 or spot.imag % 1 else width
        elif spot.real % 1 or spot.imag % 1:
            yield circle(at, 9, Style(fill=PAPER))
        is_small = min(width, height) < CELL or spot in self._circled
        is_symbol = len(words) == 1 and not words.isalnum() and not words.isascii()
        size = 19 if is_small else 0.8 * CELL if is_symbol else _DIGIT
        size = _fitted(words, size, min(width - 3, 0.68 * CELL))
        yield Text(at, words, size, colour, bold=not (mark.is_answer or is_small or is_symbol))

    def _label_side(self, mark: Mark) -> int:
        """-1 or 1 for a word to the left or right of the board, which may take any width."""
        x = mark.middle.real
        is_word = len(mark.text) > 2 and not mark.text.lstrip("-").isdecimal()
        return is_word * (-1 if x <= -1 else int(x >= self._width))


def _along(at: float, cells: int) -> float:
    """The pixels to a place along one axis. Those outside the board lie closer together."""
    if at <= -1:
        return (at + 0.5) * _PITCH
    return cells * CELL + (at - cells + 0.5) * _PITCH if at >= cells else (at + 0.5) * CELL


def _doubled(points: Sequence[Point]) -> list[list[Point]]:
    steps = ((a, b, 4j * unit(b - a)) for a, b in pairwise(points))
    return [[a + way * aside, b + way * aside] for a, b, aside in steps for way in (-1, 1)]


def _fitted(text: str, size: float, width: float) -> float:
    return min(size, width / max(text_width(text, 1), 0.1))


def _paler(colour: str) -> str:
    """Mixed with white. Unlike a see-through colour, it stays the same where shapes overlap."""
    channels = (int(colour[at : at + 2], 16) for at in (1, 3, 5))
    return "#" + "".join(f"{math.floor(255 - (255 - each) * _TINT):02x}" for each in channels)


def _span(spots: Iterable[Spot]) -> tuple[Spot, Spot]:
    xs, ys = zip(*((spot.real, spot.imag) for spot in spots), strict=True)
    return complex(min(xs), min(ys)), complex(max(xs), max(ys))


def _is_rectangle(spots: Sequence[Spot]) -> bool:
    first, last = _span(spots)
    return len(set(spots)) == (last.real - first.real + 1) * (last.imag - first.imag + 1)


def _blocks(cells: Sequence[Spot]) -> Iterator[tuple[Spot, Spot]]:
    """The first and last cell of each block of up to 2x2 that lies within these cells."""
    spots = set(cells)
    for spot in cells:
        for steps in ((0,), (1,), (1j,), (1, 1j, 1 + 1j)):
            if all(spot + step in spots for step in steps):
                yield spot, spot + steps[-1]
