"""Turns a scene into lines of text, which can be read without colour too.

The text is a table with a slot for each cell, each border and each corner.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from rich.text import Text

from ..palette import NAMED
from ..pictures.cells import SIDES, Spot, reading_order
from ..terminal.text import plain
from .marks import Mark
from .scene import Scene

WIDEST = 160
# Indexed by the ways that strokes leave a slot: 1 for right, 2 down, 4 left and 8 up.
_THIN, _HEAVY, _DOUBLE = " ╶╷┌╴─┐┬╵└│├┘┴┤┼", " ╺╻┏╸━┓┳╹┗┃┣┛┻┫╋", " ═║╔══╗╦║╚║╠╝╩╣╬"
_DASHED = _THIN.translate(str.maketrans("─│", "╌╎"))
_RISING, _FALLING, _CROSSED = "\u2571\u2572\u2573"
_SOLID, _PALE = "█░"
_LETTERS = {"grey": _PALE, "brown": "B", "purple": "P"}  # their first letters are taken
_RIGHT, _LEFT, _UP_AND_DOWN = 1, 4, 10

Slot = complex  # twice a spot


def characters(scene: Scene) -> list[Text] | None:
    """None for a board that is too wide for a terminal."""
    if max(scene.board.width * 2, scene.board.height) > WIDEST:
        return None
    lines = _Table(scene).lines()
    return lines if max((each.cell_len for each in lines), default=0) <= WIDEST else None


class _Table:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._texts: dict[Slot, Text] = {}
        self._shades: dict[Slot, Mark] = {}
        self._ways = defaultdict[Slot, int](int)
        self._pens: dict[Slot, tuple[str, str]] = {}
        for mark in sorted(scene.marks, key=lambda each: bool(each.layer.corner)):
            getattr(self, f"_add_{mark.layer.mark}")(mark)
        for mark in scene.of("circles"):
            self._enclose(mark.spots, "()", self._bare_circle(mark))
        for slot in self._shades.keys() & self._texts.keys():
            fill = _fill(self._shades[slot])
            left, right = {_SOLID: "[]", _PALE: 2 * _PALE}.get(fill, ("", fill))
            self._texts[slot] = Text.assemble(left, self._texts[slot], right)

    def lines(self) -> list[Text]:
        board, style = self._scene.board, self._scene.style
        used = {*self._texts, *self._shades, *self._ways}
        rim = int(style == "dots")
        xs = _axis((int(slot.real) for slot in used), board.width, rim)
        ys = _axis((int(slot.imag) for slot in used), board.height, rim)
        # Borders between rows take a line each, so they are left out if all are empty.
        has_borders = rim or any(y % 2 for y in self._rows_in_use())
        ys = [y for y in ys if y % 2 == 0 or (has_borders and -1 <= y < 2 * board.height)]
        widths = self._widths(xs, is_ruled=bool(has_borders))
        lines = [Text().join(self._slot(complex(x, y), widths[x]) for x in xs) for y in ys]
        for line in lines:
            line.rstrip()
        return lines

    def _rows_in_use(self) -> set[float]:
        """On a board with no grid, a stroke that only runs down through a row does not count."""
        is_bare = self._scene.style == "none"
        strokes = (slot for slot, ways in self._ways.items() if not is_bare or ways != _UP_AND_DOWN)
        return {slot.imag for slot in (*self._texts, *self._shades, *strokes)}

    def _widths(self, xs: Iterable[int], is_ruled: bool) -> dict[int, int]:
        widths = dict.fromkeys(xs, 1)
        for slot, text in self._texts.items():
            widths[int(slot.real)] = max(widths[int(slot.real)], text.cell_len)
        cells = range(0, 2 * self._scene.board.width, 2)
        widest = max([3 if is_ruled else 1, *(widths[x] for x in cells)])
        return widths | dict.fromkeys(cells, widest)

    def _slot(self, slot: Slot, width: int) -> Text:
        ways, (glyphs, style) = self._ways.get(slot, 0), self._pens.get(slot, (_THIN, ""))
        shade, is_stroked = self._shade_at(slot), bool(ways)
        if slot in self._texts:
            middle = self._texts[slot]
        elif is_stroked and not (shade and slot in self._shades):
            middle = Text(glyphs[ways], style)
        elif shade:
            is_letter = _fill(shade) not in (_SOLID, _PALE)
            middle = Text(_fill(shade) * (1 if is_letter else width), _style(shade, ""))
        else:
            middle = Text("·" if self._has_dot(slot) else "", "dim")
        spare = width - middle.cell_len
        is_left = slot.real < -1
        before = spare if is_left else (spare + 1) // 2
        level = glyphs[_LEFT | _RIGHT]
        text = Text.assemble(
            ((level if ways & _LEFT else " ") * before, style),
            middle,
            ((level if ways & _RIGHT else " ") * (spare - before), style),
        )
        if shade and _fill(shade) != _SOLID:
            text.stylize(_colour(shade))
        return text

    def _shade_at(self, slot: Slot) -> Mark | None:
        """A plain shading goes on into the gap on a cell's right, so that it looks solid."""
        if slot.real % 2 and (beside := self._shades.get(slot - 1)):
            is_plain = _fill(beside) in (_SOLID, _PALE) and not self._ways
            is_bracketed = _fill(beside) == _SOLID and slot - 1 in self._texts
            return beside if is_plain and not is_bracketed else None
        return self._shades.get(slot)

    def _has_dot(self, slot: Slot) -> bool:
        board, style = self._scene.board, self._scene.style
        is_inside = -1 <= slot.real < 2 * board.width and -1 <= slot.imag < 2 * board.height
        parity = (slot.real % 2, slot.imag % 2)
        return is_inside and style != "none" and parity == ((1, 1) if style == "dots" else (0, 0))

    def _stroke(self, start: Slot, end: Slot, glyphs: str, style: str) -> None:
        way = end - start
        steps = int(max(abs(way.real), abs(way.imag)))
        slots = [start + way * step / steps for step in range(steps + 1)] if steps else []
        if way.real and way.imag:
            slant, other = (_FALLING, _RISING)[:: 1 if way.real * way.imag > 0 else -1]
            for at in slots[1:-1]:
                slot = complex(round(at.real), round(at.imag))
                is_crossed = self._texts.get(slot, Text()).plain == other
                self._texts[slot] = Text(_CROSSED if is_crossed else slant, style)
            return
        for here, there in pairwise(slots):
            for slot, step in ((here, there - here), (there, here - there)):
                if self._pens.get(slot, (glyphs,))[0] != glyphs and glyphs == _HEAVY:
                    self._ways[slot] = 0  # a line crosses a border, and does not join it
                self._ways[slot] |= 1 << SIDES.index(step)
                self._pens[slot] = glyphs, style

    def _outline(self, mark: Mark, glyphs: str) -> None:
        spots = set(mark.spots)
        for spot, out in ((spot, out) for spot in spots for out in SIDES):
            if spot + out not in spots:
                middle = 2 * spot + out
                self._stroke(middle - out * 1j, middle + out * 1j, glyphs, _style(mark, ""))

    def _write(self, spot: Spot, text: Text) -> None:
        slot = complex(round(2 * spot.real), round(2 * spot.imag))
        earlier = self._texts.get(slot)
        self._texts[slot] = Text.assemble(earlier, ("/", "dim"), text) if earlier else text

    def _enclose(self, spots: Iterable[Spot], brackets: str, bare: Text) -> None:
        for slot in (2 * spot for spot in spots):
            inner = self._texts.get(slot)
            is_text = inner is not None and inner.plain not in "○●"
            self._texts[slot] = (
                Text.assemble(brackets[0], inner or "", brackets[1]) if is_text else bare
            )

    def _bare_circle(self, mark: Mark) -> Text:
        is_clue = not mark.is_answer
        return Text("○" if mark.colour in (None, "white") else "●", _style(mark, "bold" * is_clue))

    def _add_shade(self, mark: Mark) -> None:
        if mark.colour != "white":
            self._shades |= {2 * spot: mark for spot in mark.spots}

    def _add_slashes(self, mark: Mark) -> None:
        for spot in mark.spots:
            self._write(spot, Text("/" if mark.text == "/" else "\\", _style(mark)))

    def _add_regions(self, mark: Mark) -> None:
        self._outline(mark, _THIN)

    def _add_cages(self, mark: Mark) -> None:
        self._outline(mark, _DASHED)
        if mark.text:
            self._write(min(mark.spots, key=reading_order) - 0.5j, plain(mark.text))

    def _add_edges(self, mark: Mark) -> None:
        self._add_links(mark, turn=1j)

    def _add_links(self, mark: Mark, turn: complex = 1) -> None:
        slot = 2 * mark.middle
        way = turn * (1 if slot.real % 2 else 1j)
        glyphs = _DOUBLE if mark.is_double else _HEAVY
        self._stroke(slot - way, slot + way, glyphs, _style(mark, ""))

    def _add_lines(self, mark: Mark) -> None:
        for start, end in pairwise(mark.spots):
            self._stroke(
                2 * start, 2 * end, _DOUBLE if mark.is_double else _HEAVY, _style(mark, "")
            )

    def _add_pieces(self, mark: Mark) -> None:
        for spot in mark.spots:
            self._texts[2 * spot] = plain(mark.text or "■", _style(mark))

    def _add_circles(self, mark: Mark) -> None:
        """Circles go round the text, and so come after it."""

    def _add_dots(self, mark: Mark) -> None:
        self._write(mark.middle, plain(f"({mark.text})") if mark.text else self._bare_circle(mark))

    def _add_text(self, mark: Mark) -> None:
        corner, text = mark.layer.corner, plain(mark.text, _style(mark))
        spot = min(mark.spots, key=reading_order) if corner else mark.middle
        earlier = self._texts.get(2 * spot)
        if corner and earlier and "\\" in earlier.plain:  # on either side of a slash
            self._texts[2 * spot] = text + earlier if "left" in corner else earlier + text
        else:
            self._write(spot, text)


def _axis(used: Iterable[int], cells: int, rim: int) -> list[int]:
    ends = {*used, -rim, 2 * cells - 2 + rim}
    return list(range(min(ends), max(ends) + 1 + (not rim)))


def _colour(mark: Mark) -> str:
    return NAMED.get(mark.colour or "", mark.colour or "")


def _style(mark: Mark, clue: str = "bold") -> str:
    """Black and white are left to the terminal, whose background may be either."""
    if mark.colour not in (None, "black", "white"):
        return _colour(mark)
    return "cyan" if mark.is_answer else clue


def _fill(shade: Mark) -> str:
    """Where a layer has several colours, each is spelt by its first letter."""
    if shade.colour in (None, "black"):
        return _SOLID
    return (
        _PALE if shade.layer.colour == shade.colour else _LETTERS.get(shade.colour, shade.colour[0])
    )


def side_by_side(blocks: Iterable[list[Text]], width: int = 100) -> Iterator[Text]:
    """The blocks of lines in rows, as many in each as fit."""
    blocks = list(blocks)
    slot = max(line.cell_len for block in blocks for line in block) + 3
    count = max(1, width // slot)
    for first in range(0, len(blocks), count):
        row = blocks[first : first + count]
        for index in range(max(map(len, row))):
            parts = [block[index] if index < len(block) else Text() for block in row]
            line = Text().join(part + " " * (slot - part.cell_len) for part in parts)
            line.rstrip()
            yield line
