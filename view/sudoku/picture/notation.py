"""How each built-in rule is drawn. A rule that has no entry in `NOTATIONS` is put in words."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from ...palette import BLACK, BLUE, GREEN, GREY, INK, ORANGE, PAPER, PINK, RED, SKY, WHITE, YELLOW
from ...shapes import Lines, Point, Shape, Style, Text, chevron, circle, unit
from .canvas import Canvas


def _dot(fill: str, at: Point, _: Point) -> list[Shape]:
    return [circle(at, 5.5, Style(INK, 1.2, fill))]


def _letter(letter: str, at: Point, _: Point) -> list[Shape]:
    return [circle(at, 7, Style(fill=PAPER)), Text(at, letter, 13, INK, bold=True)]


def _greater(at: Point, heading: Point) -> list[Shape]:
    sign = Lines([chevron(at + 3.5 * unit(heading), heading, 7)], Style(INK, 1.6))
    return [circle(at, 7, Style(fill=PAPER)), sign]


@dataclass(frozen=True)
class Notation:
    """`draw` takes a canvas and those of a clue's arguments that `reads` names."""

    looks: str
    draw: Callable[..., bool]
    reads: tuple[str, ...] = ("cells",)

    def drawn(self, canvas: Canvas, arguments: dict[str, Any]) -> bool:
        return self.draw(canvas, *(arguments[name] for name in self.reads))


PLAIN_LINES = {
    "palindrome": ("grey", GREY),
    "renban": ("pink", PINK),
    "whisper": ("green", GREEN),
    "zipper": ("light blue", SKY),
    "region_sum": ("blue", BLUE),
    "entropic": ("orange", ORANGE),
    "modular": ("yellow", YELLOW),
}
_OUTSIDE, _BORDERS = ("line", "clue"), ("cells", "borders")


def _on_border(looks: str, mark: Callable[[Point, Point], list[Shape]]) -> Notation:
    return Notation(looks, partial(Canvas.border_mark, mark=mark))


NOTATIONS = {
    "diagonals": Notation("Blue diagonals", Canvas.diagonals, ()),
    "windoku": Notation("Grey boxes", Canvas.windows, ()),
    "even": Notation("Grey square", partial(Canvas.parity, radius=0)),
    "odd": Notation("Grey circle", partial(Canvas.parity, radius=0.5)),
    "thermo": Notation("Thermometer, from the bulb", Canvas.thermo),
    "slow_thermo": Notation(
        "Hollow thermometer, from the bulb", partial(Canvas.thermo, is_slow=True)
    ),
    "arrow": Notation("Arrow, from the circle", Canvas.arrow),
    "between": Notation("Line between circles", Canvas.between),
    "minimum": Notation("Cells with chevrons inwards", partial(Canvas.extreme, way=-1), _BORDERS),
    "maximum": Notation("Cells with chevrons outwards", partial(Canvas.extreme, way=1), _BORDERS),
    "white_dot": _on_border("White dot", partial(_dot, WHITE)),
    "black_dot": _on_border("Black dot", partial(_dot, BLACK)),
    "x_pair": _on_border("X", partial(_letter, "X")),
    "v_pair": _on_border("V", partial(_letter, "V")),
    "greater": _on_border("The sign >, from its open side", _greater),
    "distinct": Notation("Cage with no number", Canvas.cage),
    "cage": Notation("Cage", Canvas.cage, ("cells", "total")),
    "little_killer": Notation(
        "Number with a diagonal arrow", Canvas.little_killer, ("cells", "total")
    ),
    "sandwich": Notation("Number outside", Canvas.outside, _OUTSIDE),
    "x_sum": Notation("Circled number outside", partial(Canvas.outside, radius=12.5), _OUTSIDE),
    "skyscraper": Notation("Boxed number outside", partial(Canvas.outside, radius=0), _OUTSIDE),
    "quadruple": Notation("Circle on a corner", Canvas.quadruple, ("cells", "digits")),
    "clone": Notation("Shapes of one colour", Canvas.clone, ("cells", "copy")),
    "column_indexer": Notation("Red cell", partial(Canvas.indexer, colour=RED, words="column")),
    "row_indexer": Notation("Blue cell", partial(Canvas.indexer, colour=SKY, words="row")),
} | {
    name: Notation(f"{hue.capitalize()} line", partial(Canvas.line, name=name, colour=colour))
    for name, (hue, colour) in PLAIN_LINES.items()
}
