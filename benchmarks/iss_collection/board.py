"""The cells of an ISS puzzle: the grid, its houses, and any groups of extra variables."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from .text import Item

GRID, REGIONS = "grid", "region"
# ISS's prefixes for the groups that a constraint brings with it.
_GROUP_NAMES = {"CC": REGIONS, "DGC": "row_lacks", "DGR": "column_lacks", "DGB": "box_lacks"}


class Cell(NamedTuple):
    """A cell of the grid, or a variable in a group, with its row and column counted from 0."""

    group: str
    row: int
    column: int

    def moved(self, down: int, right: int) -> Cell:
        return Cell(self.group, self.row + down, self.column + right)

    def touches(self, other: Cell) -> bool:
        steps = abs(self.row - other.row) + abs(self.column - other.column)
        return self.group == other.group and steps == 1


class Group(NamedTuple):
    """So many cells, in rows of `width`. The last row may be short."""

    count: int
    width: int

    @property
    def shape(self) -> list[int]:
        is_grid = self.count > self.width and self.count % self.width == 0
        return [self.count // self.width, self.width] if is_grid else [self.count]


Cells = list[Cell]


class Board:
    def __init__(self, items: Sequence[Item]) -> None:
        settings = {item.type: item.args for item in items}
        sides, values, grid_type, *_ = [*settings.get("Shape", ["9x9"]), "", ""]
        self.height, self.width = map(int, sides.split("x"))
        longest = max(self.height, self.width)
        low, _, high = (values or str(longest)).rpartition("-")
        self.values = range(int(low or 1), int(high) + 1)
        self.has_lines = grid_type != "Raw"
        self.is_sudoku = self.has_lines and self.height == self.width
        self.box = self._box_sides(int(settings.get("RegionSize", [longest])[0]))
        self.has_boxes = bool(self.box) and self.has_lines and "NoBoxes" not in settings
        self.groups = {GRID: Group(self.height * self.width, self.width)}
        self.groups |= {name: group for item in items for name, group in self._groups_of(item)}
        self.rows = [self.ray(Cell(GRID, r, 0), 0, 1) for r in range(self.height)]
        self.columns = [self.ray(Cell(GRID, 0, c), 1, 0) for c in range(self.width)]
        self.boxes = self.blocks() if self.has_boxes else []
        self.pieces = self._pieces(settings["Jigsaw"][-1]) if "Jigsaw" in settings else []

    def cell(self, written: str) -> Cell:
        if match := re.fullmatch(r"R([\da-g])C([\da-g])", written, re.IGNORECASE):
            return Cell(GRID, int(match[1], 17) - 1, int(match[2], 17) - 1)
        prefix = written.rstrip("0123456789")
        return self.cells(group_name(prefix))[int(written[len(prefix) :] or 1) - 1]

    def cells(self, group: str) -> Cells:
        count, width = self.groups[group]
        return [Cell(group, *divmod(index, width)) for index in range(count)]

    def name(self, cell: Cell) -> str:
        """The cell as a rule writes it."""
        group, (_, row, column) = self.groups[cell.group], cell
        if cell.group == GRID and self.is_sudoku:
            return f"r{row + 1}c{column + 1}"
        indices = (row, column) if len(group.shape) == 2 else (row * group.width + column,)
        return cell.group + "".join(f"[{index}]" for index in indices)

    def holds(self, cell: Cell) -> bool:
        count, width = self.groups[cell.group]
        return 0 <= cell.column < width and 0 <= cell.row * width + cell.column < count

    def ray(self, cell: Cell, down: int, right: int) -> Cells:
        """The cells from this one to the edge."""
        return [cell, *self.ray(cell.moved(down, right), down, right)] if self.holds(cell) else []

    def diagonal_from(self, start: Cell) -> Cells:
        """The diagonal that a little killer's first cell stands for."""
        if start.column == 0 and start.row < self.height - 1:
            return self.ray(start, 1, 1)
        if start.row == 0:
            return self.ray(start, 1, -1)
        return self.ray(start, -1, -1 if start.column == self.width - 1 else 1)

    def blocks(self, gap: int = 0) -> list[Cells]:
        """The boxes, or with a gap of 1 the windows of a windoku."""
        height, width = self.box or (self.height + 1, self.width + 1)
        tops = range(gap, self.height - height - gap + 1, height + gap)
        lefts = range(gap, self.width - width - gap + 1, width + gap)
        inside = list(product(range(height), range(width)))
        return [[Cell(GRID, y + r, x + c) for r, c in inside] for y, x in product(tops, lefts)]

    def _box_sides(self, area: int) -> tuple[int, int] | None:
        shorts = [side for side in range(math.isqrt(area), 1, -1) if area % side == 0]
        shapes = (each for side in shorts for each in ((side, area // side), (area // side, side)))
        return next(((h, w) for h, w in shapes if not (self.height % h or self.width % w)), None)

    def _pieces(self, layout: str) -> list[Cells]:
        """A letter that marks too few or too many cells stands for those outside every piece."""
        lettered = list(zip(layout, self.cells(GRID), strict=True))
        found = ([cell for s, cell in lettered if s == letter] for letter in dict.fromkeys(layout))
        sizes = range(max(self.height, self.width), len(self.values) + 1)
        return [piece for piece in found if len(piece) in sizes]

    def _groups_of(self, item: Item) -> Iterator[tuple[str, Group]]:
        if item.type == "Var":
            prefix, _, size, *_ = [*item.args, "", ""]
            rows, _, last = (size or "1").rpartition("x")
            count, width = int(rows or 1) * int(last), int(last) if rows else self.width
            yield group_name(f"V{prefix}"), Group(count, width)
        elif item.type == "ChaosConstruction":
            yield REGIONS, self.groups[GRID]
        elif item.type == "Doppelganger" and self.box:
            yield "row_lacks", Group(self.height, self.width)
            yield "column_lacks", Group(self.width, self.width)
            yield "box_lacks", Group(self.height, self.box[1])


def group_name(prefix: str) -> str:
    return _GROUP_NAMES.get(prefix, prefix.lower()) or GRID
