"""Draws clues on and around a sudoku's grid."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise

from ...palette import FAINT, GREEN, GREY, INK, MUTED, ORANGE, PAPER, PINK, SKY
from ...shapes import Box, Lines, Point, Shape, Style, Text, chevron, circle, text_width, unit
from .geometry import CELL, CellPositions

OUTSIDE = 30  # the depth of a row of clues beside the grid


Cells = Sequence[int]


class Canvas(CellPositions):
    """Gathers the marks that go under the grid's lines and over them.

    A method that draws a clue says whether the marks tell all of it. They cannot when, say, a
    dot's two cells lie apart, and the clue is then put in words.
    """

    def __init__(self, size: int, names_lines: bool) -> None:
        super().__init__(size)
        self.under: list[Shape] = []
        self.over: list[Shape] = []
        self.sums: list[Shape] = []  # over all else, which would hide them
        self.depth = 0  # of the clues outside the grid, in rows
        self._names_lines = names_lines
        self._taken = Counter[object]()

    def _claim(self, *places: object) -> int:
        """How many clues were already drawn in any of these places."""
        earlier = max(self._taken[place] for place in places)
        for place in places:
            self._taken[place] = earlier + 1
        return earlier

    def _stroke(self, points: Sequence[Point], style: Style) -> None:
        self.under.append(Lines([points], style))

    def _tint(self, cells: Cells, colour: str, opacity: float = 0.22) -> None:
        style = Style(fill=colour, opacity=opacity)
        self.under.append(Lines(self.squares(cells), style, closed=True))

    def _footnote(self, cell: int, words: str) -> None:
        at = self.centre(cell) + (CELL / 2 - 6 - 7 * self._claim(("foot", cell))) * 1j
        self.over.append(Text(at, words, 7, MUTED))

    def diagonals(self) -> bool:
        side = self.size * CELL
        self.under.append(Lines([[0, side + side * 1j], [side, side * 1j]], Style(SKY, 2)))
        return True

    def windows(self) -> bool:
        inside = (1, 2, 3, 5, 6, 7)
        self._tint([9 * row + column for row in inside for column in inside], GREY)
        return True

    def parity(self, cells: Cells, radius: float) -> bool:
        side, style = 0.74 * CELL, Style(fill=GREY, opacity=0.38)
        self.under += [Box(at, side, side, style, radius * side) for at in self.centres(cells)]
        return True

    def line(self, cells: Cells, name: str, colour: str) -> bool:
        is_loop = len(cells) > 3 and cells[0] == cells[-1] and self.is_line(cells[1:])
        if not self.is_line(cells[:-1] if is_loop else cells):
            return False
        earlier = self._claim(*(frozenset(step) for step in pairwise(cells)))
        meets_its_like = self._claim(*((name, cell) for cell in cells))
        self._stroke(self.centres(cells), Style(colour, max(3, 11 - 5 * earlier), opacity=0.55))
        if self._names_lines:
            self._footnote(cells[0], name)
        return not (earlier or meets_its_like or is_loop)

    def thermo(self, cells: Cells, is_slow: bool = False) -> bool:
        if not self.is_line(cells):
            return False
        points = self.centres(cells)
        self._stroke(points, Style(FAINT, 13))
        self.under.append(circle(points[0], 0.38 * CELL, Style(fill=FAINT)))
        if is_slow:
            self._stroke(points, Style(PAPER, 6))
            self.under.append(circle(points[0], 0.38 * CELL - 3.5, Style(fill=PAPER)))
        return True

    def arrow(self, cells: Cells) -> bool:
        if not self.is_line(cells):
            return False
        bulb, *shaft = self.centres(cells)
        points = [bulb + 0.4 * CELL * unit(shaft[0] - bulb), *shaft]
        head = chevron(points[-1], points[-1] - points[-2], 8)
        self.under += [
            circle(bulb, 0.4 * CELL, Style(GREY, 2)),
            Lines([points, head], Style(GREY, 2)),
        ]
        return True

    def between(self, cells: Cells) -> bool:
        if not self.is_line(cells):
            return False
        points = self.centres(cells)
        self._stroke(points, Style(FAINT, 5))
        self.under += [circle(points[end], 0.38 * CELL, Style(GREY, 2, PAPER)) for end in (0, -1)]
        return True

    def extreme(self, cells: Cells, borders: Sequence[tuple[int, int]], way: int) -> bool:
        """Each chevron points at the smaller digit."""
        self._tint(cells, GREY)
        for inside, outside in borders:
            out = self.spot(outside) - self.spot(inside)
            tip = self.centre(inside) + out * (CELL / 2 - 6 + 2 * way)
            barb = out * (-4 * way)
            self.over.append(
                Lines([[tip + barb * (1 + 1.3j), tip, tip + barb * (1 - 1.3j)]], Style(MUTED, 1.5))
            )
        return True

    def border_mark(self, cells: Cells, mark: Callable[[Point, Point], list[Shape]]) -> bool:
        first, second = self.centres(cells)
        if abs(second - first) != CELL:
            return False
        earlier = self._claim(("border", frozenset(cells)))
        aside = 14j * unit(second - first) * (0, 1, -1)[earlier % 3]
        self.over += mark((first + second) / 2 + aside, second - first)
        return earlier == 0

    def cage(self, cells: Cells, total: int | None = None) -> bool:
        if not self.is_connected(cells):
            return False
        earlier = self._claim(*(("cage", cell) for cell in cells))
        inset = 4 + 3 * min(earlier, 3)
        self.over.append(Lines(self.outline(cells, inset), Style(INK, 1, dash=(3, 3.7))))
        if total is not None and not self._claim(("sum", min(cells))):
            width = text_width(str(total), 10) + 2
            at = self.spot(min(cells)) * CELL + complex(2 + width / 2, 8)
            self.sums += [Box(at, width, 11, Style(fill=PAPER)), Text(at, str(total), 10, INK)]
        return not earlier

    def little_killer(self, cells: Cells, total: int) -> bool:
        spots = [self.spot(cell) for cell in cells]
        steps = {b - a for a, b in pairwise(spots)} if spots[1:] else {1 + 1j, 1 - 1j}
        for step in steps if len(steps) == 1 or not spots[1:] else ():
            ends = (spots[0] - step, spots[-1] + step)
            if abs(step.real) == abs(step.imag) == 1 and not any(map(self.holds, ends)):
                corner = self.centre(cells[0]) - step * CELL / 2
                shaft = [corner - 11 * step, corner - 3 * step]
                self.over.append(Lines([shaft, chevron(shaft[1], step, 5)], Style(INK, 1.3)))
                self.over.append(Text(corner - 20 * step, str(total), 14, INK))
                self.depth = max(self.depth, 1)
                return not self._claim(("outside", ends[0]))
        return False

    def outside(self, line: Cells, clue: int, radius: float | None = None) -> bool:
        out = self.spot(line[0]) - self.spot(line[1])
        earlier = self._claim(("outside", self.spot(line[0]) + out))
        self.depth = max(self.depth, earlier + 1)
        at = self.centre(line[0]) + out * (CELL / 2 + OUTSIDE * (earlier + 0.55))
        if radius is not None:
            self.over.append(Box(at, 25, 25, Style(MUTED), radius))
        self.over.append(Text(at, str(clue), min(15, 22 / text_width(str(clue), 1)), INK))
        return True

    def quadruple(self, cells: Cells, digits: Sequence[int]) -> bool:
        first = self.spot(min(cells))
        square = Counter(first + step for step in (0, 1, 1j, 1 + 1j))
        if Counter(map(self.spot, cells)) != square or not 0 < len(digits) <= 4:
            return False
        if self._claim(("corner", first)):
            return False
        at = (first + 1 + 1j) * CELL
        rows = [" ".join(map(str, digits[i : i + 2])) for i in range(0, len(digits), 2)]
        self.over.append(circle(at, 13, Style(INK, 1, PAPER)))
        for index, row in enumerate(rows):
            down = 9.5j * (index - (len(rows) - 1) / 2)
            self.over.append(Text(at + down, row, 9 if self.size < 10 else 7, INK))
        return True

    def clone(self, cells: Cells, copy: Cells) -> bool:
        earlier = self._claim("clone")
        for part in (cells, copy):
            self._tint(part, (ORANGE, SKY, PINK, GREEN)[earlier % 4], 0.3)
            self._footnote(min(part), f"clone {earlier + 1}")
        shifts = {self.spot(b) - self.spot(a) for a, b in zip(cells, copy, strict=True)}
        return len(shifts) == 1 and self.is_connected(cells) and not {*cells} & {*copy}

    def indexer(self, cells: Cells, colour: str, words: str) -> bool:
        self._tint(cells, colour)
        for cell in cells:
            self._footnote(cell, words)
        return True
