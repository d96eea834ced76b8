"""What pictures are made of. Lengths are in pixels, and y grows downwards."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

# Points are complex numbers, x + yj, so that they add, scale and turn with no helpers.
Point = complex

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Style:
    stroke: str | None = None
    width: float = 1
    fill: str | None = None
    dash: tuple[float, ...] = ()
    opacity: float = 1


@dataclass(frozen=True)
class Lines:
    """Any number of polylines, or of polygons if `closed`. Their ends and corners are round."""

    parts: Sequence[Sequence[Point]]
    style: Style
    closed: bool = False


@dataclass(frozen=True)
class Box:
    """A rectangle with corners of this radius, and so also a circle or a pill."""

    centre: Point
    width: float
    height: float
    style: Style
    radius: float = 0


@dataclass(frozen=True)
class Text:
    """One line, centred on `at` vertically."""

    at: Point
    text: str
    size: float
    colour: str
    anchor: Literal["start", "middle", "end"] = "middle"
    bold: bool = False

    @property
    def baseline(self) -> Point:
        return self.at + 0.36j * self.size


@dataclass(frozen=True)
class Group:
    """Shapes that are scaled, then moved. The playable page finds a group by its `tag`."""

    shapes: Sequence[Shape]
    at: Point = 0
    scale: float = 1
    tag: str | None = None


Shape = Lines | Box | Text | Group


@dataclass(frozen=True)
class Picture:
    """Shapes from back to front. The description is for those who cannot see them."""

    width: float
    height: float
    shapes: Sequence[Shape]
    description: str = ""


def circle(centre: Point, radius: float, style: Style) -> Box:
    return Box(centre, 2 * radius, 2 * radius, style, radius)


def rectangle(corner: Point, width: float, height: float) -> list[Point]:
    return [corner, corner + width, corner + complex(width, height), corner + height * 1j]


def chevron(tip: Point, heading: Point, size: float) -> list[Point]:
    """The two strokes of an arrow's head."""
    back = -size * unit(heading)
    return [tip + back * (1 + 0.7j), tip, tip + back * (1 - 0.7j)]


def unit(vector: Point) -> Point:
    return vector / abs(vector) if vector else 1


def printable(text: str) -> str:
    """The text without the characters that XML and fonts cannot hold."""
    return _UNPRINTABLE.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


def text_width(text: str, size: float) -> float:
    """A generous guess, since the reader's font is not known."""
    return size * sum(map(_letter_width, text))


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def _letter_width(letter: str) -> float:
    if letter in "mwMW@%→…" or unicodedata.east_asian_width(letter) in "WF":
        return 1.0
    if letter in " fijlrt.,:;'()[]":
        return 0.38
    return 0.72 if letter.isupper() else 0.63
