"""A picture as SVG, in which text stays text."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from html import escape

from ..palette import PAPER
from ..shapes import Box, Group, Lines, Picture, Point, Shape, Style, Text, printable

_FONTS = "system-ui, 'Segoe UI', Helvetica, Arial, 'DejaVu Sans', sans-serif"


def to_svg(picture: Picture, paper: str | None = PAPER) -> str:
    size = {"width": picture.width, "height": picture.height}
    parts = [_element("title", {}, _escaped(picture.description))] if picture.description else []
    parts += [_element("rect", size | {"fill": paper})] if paper else []
    attributes = {
        "xmlns": "http://www.w3.org/2000/svg",
        "viewBox": f"0 0 {_number(picture.width)} {_number(picture.height)}",
        "role": "img",
        "font-family": _FONTS,
        "text-anchor": "middle",
        "stroke-linecap": "round",
        "stroke-linejoin": "round",
    }
    return _element("svg", attributes | size, "\n".join([*parts, *map(_shape, picture.shapes)]))


def _shape(shape: Shape) -> str:
    match shape:
        case Lines(parts, style, closed):
            steps = "".join(_polyline(part) + "Z" * closed for part in parts)
            return _element("path", {"d": steps} | _paint(style))
        case Box(centre, width, height, style, radius):
            corner = {"x": centre.real - width / 2, "y": centre.imag - height / 2}
            size = {"width": width, "height": height, "rx": radius or None}
            return _element("rect", corner | size | _paint(style))
        case Text(_, text, size, colour, anchor, bold):
            place = {"x": shape.baseline.real, "y": shape.baseline.imag}
            font = {"font-size": size, "font-weight": "600" if bold else None, "fill": colour}
            aligned = {"text-anchor": None if anchor == "middle" else anchor}
            return _element("text", place | font | aligned, _escaped(text))
        case Group(shapes, at, scale, tag):
            moved = f"translate({_point(at)})" * bool(at) + f"scale({scale:.5g})" * (scale != 1)
            attributes = {"transform": moved or None, "data-tag": tag}
            return _element("g", attributes, "\n".join(map(_shape, shapes)))


def _paint(style: Style) -> dict[str, str | float | None]:
    return {
        "fill": style.fill or "none",
        "stroke": style.stroke,
        "stroke-width": style.width if style.stroke else None,
        "stroke-dasharray": " ".join(map(_number, style.dash)) or None,
        "opacity": style.opacity if style.opacity < 1 else None,
    }


def _element(name: str, attributes: Mapping[str, str | float | None], content: str = "") -> str:
    written = "".join(
        f' {key}="{escape(value) if isinstance(value, str) else _number(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{content}</{name}>" if content else f"<{name}{written}/>"


def _polyline(points: Sequence[Point]) -> str:
    return "M" + " ".join(map(_point, points))


def _point(point: Point) -> str:
    return f"{_number(point.real)},{_number(point.imag)}"


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def _escaped(text: str) -> str:
    return escape(printable(text), quote=False)
