"""Pictures as PNG and PDF, through matplotlib.

Shapes go straight to its renderer. That is many times faster than an artist for each, and no text
is ever taken for mathematics.
"""

from __future__ import annotations

import math
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import IO, Any

import matplotlib.style
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.patches import BoxStyle
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from ...models.errors import InputWarning
from ..shapes import Box, Group, Lines, Picture, Point, Shape, Style, Text, printable

_PER_INCH = 96
_MOST_PIXELS = 40_000_000
_LONGEST_SIDE = 30_000
# The first comes with matplotlib. The others, where installed, fill its gaps.
_FONTS = ("DejaVu Sans", "Noto Sans CJK JP", "Hiragino Sans", "Yu Gothic", "Arial Unicode MS")
_SHARE_LEFT = {"start": 0, "middle": 0.5, "end": 1}


def write_png(picture: Picture, file: IO[bytes]) -> None:
    """At twice the picture's size, unless that would be huge."""
    area, side = picture.width * picture.height, max(picture.width, picture.height)
    zoom = min(2, math.sqrt(_MOST_PIXELS / area), _LONGEST_SIDE / side)
    with _own_settings():
        _figure(picture, zoom).savefig(file, format="png", dpi=_PER_INCH)


def write_pdf(pages: Iterable[Picture], file: IO[bytes]) -> None:
    with _own_settings(), PdfPages(file, metadata={"CreationDate": None}) as document:
        for page in pages:
            document.savefig(_figure(page))


@contextmanager
def _own_settings() -> Iterator[None]:
    """Sets the user's matplotlib style aside, and makes one warning of all the missing letters."""
    settings = {"pdf.fonttype": 42, "path.simplify": False}
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        with matplotlib.style.context(["default", settings]):
            yield
    if any("missing from" in str(each.message) for each in caught):
        cause = "no font here has all the letters in this picture; SVG keeps them as text"
        warnings.warn(cause, InputWarning, stacklevel=1)


def _figure(picture: Picture, zoom: float = 1) -> Figure:
    width, height = (max(side * zoom, 1) / _PER_INCH for side in (picture.width, picture.height))
    figure = Figure(figsize=(width, height))
    figure.add_artist(_Drawing(picture))
    return figure


class _Drawing(Artist):
    def __init__(self, picture: Picture) -> None:
        super().__init__()
        self.picture = picture

    def draw(self, renderer: RendererBase) -> None:
        assert self.figure is not None
        scale = self.figure.bbox.width / self.picture.width
        _Painter(renderer, self.figure.bbox.height).paint(self.picture.shapes, 0, scale)


class _Painter:
    def __init__(self, renderer: RendererBase, height: float) -> None:
        self.renderer, self.height = renderer, height
        self.points_per_pixel = 1 / float(renderer.points_to_pixels(1))  # pyright: ignore[reportArgumentType]
        self.widths: dict[tuple[str, FontProperties], float] = {}

    def paint(self, shapes: Sequence[Shape], origin: Point, scale: float) -> None:
        for shape in shapes:
            match shape:
                case Group():
                    self.paint(shape.shapes, origin + shape.at * scale, scale * shape.scale)
                case Text():
                    self._write(shape, origin, scale)
                case Box():
                    self._trace(_box(shape), shape.style, origin, scale)
                case Lines() if shape.parts:
                    self._trace(_lines(shape), shape.style, origin, scale)

    def _trace(self, path: Path, style: Style, origin: Point, scale: float) -> None:
        pen, points = self.renderer.new_gc(), scale * self.points_per_pixel
        pen.set_snap(False)
        pen.set_capstyle("round")
        pen.set_joinstyle("round")
        pen.set_foreground(to_rgba(style.stroke or "none", style.opacity))
        pen.set_linewidth(style.width * points if style.stroke else 0)
        if style.dash:
            pen.set_dashes(0, [length * points for length in style.dash])
        fill = to_rgba(style.fill, style.opacity) if style.fill else None
        placed = Affine2D().scale(scale, -scale).translate(origin.real, self.height - origin.imag)
        self.renderer.draw_path(pen, path, placed, fill)
        pen.restore()

    def _write(self, text: Text, origin: Point, scale: float) -> None:
        words, size = printable(text.text), text.size * scale * self.points_per_pixel
        if size < 1 or not words:  # too small for the font engine, and for any reader
            return
        font, at = _font(size, text.bold), origin + text.baseline * scale
        if (words, font) not in self.widths:
            measures = self.renderer.get_text_width_height_descent(words, font, ismath=False)
            self.widths[words, font] = measures[0]
        x = at.real - self.widths[words, font] * _SHARE_LEFT[text.anchor]
        y = at.imag if self.renderer.flipy() else self.height - at.imag
        pen = self.renderer.new_gc()
        pen.set_foreground(text.colour)
        self.renderer.draw_text(pen, x, y, words, font, 0, ismath=False)
        pen.restore()


@cache
def _font(size: float, is_bold: bool) -> FontProperties:
    installed = set(fontManager.get_font_names())
    families = [name for name in _FONTS if name in installed]
    return FontProperties(family=families, size=size, weight="bold" if is_bold else "normal")


def _box(box: Box) -> Path:
    left, top = box.centre.real - box.width / 2, box.centre.imag - box.height / 2
    if box.width == box.height == 2 * box.radius:
        return Path.circle((box.centre.real, box.centre.imag), box.radius)
    corners: Any = BoxStyle("Round", pad=0, rounding_size=box.radius or 1e-9)
    return corners(left, top, box.width, box.height, 1)


def _lines(lines: Lines) -> Path:
    vertices, codes = [], []
    for part in lines.parts:
        vertices += [(point.real, point.imag) for point in (*part, *part[: lines.closed])]
        codes += [Path.MOVETO, *[Path.LINETO] * (len(part) - 1), *[Path.CLOSEPOLY] * lines.closed]
    return Path(vertices, codes)
