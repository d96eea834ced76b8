"""Where things are on a sudoku's grid."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise

from ...pictures.cells import CELL, centre, connected_parts, outline
from ...shapes import Point, rectangle


class CellPositions:
    def __init__(self, size: int) -> None:
        self.size = size

    def spot(self, cell: int) -> Point:
        """The column and row, from 0."""
        return complex(cell % self.size, cell // self.size)

    def centre(self, cell: int) -> Point:
        return centre(self.spot(cell))

    def centres(self, cells: Iterable[int]) -> list[Point]:
        return [self.centre(cell) for cell in cells]

    def squares(self, cells: Iterable[int]) -> list[list[Point]]:
        return [rectangle(self.spot(cell) * CELL, CELL, CELL) for cell in cells]

    def holds(self, spot: Point) -> bool:
        return 0 <= spot.real < self.size and 0 <= spot.imag < self.size

    def is_line(self, cells: Sequence[int]) -> bool:
        """Whether a line through the cells can be followed: a king's moves, none of them back."""
        steps = (abs(self.spot(a) - self.spot(b)) for a, b in pairwise(cells))
        return 1 < len(cells) == len(set(cells)) and all(step < 2 for step in steps)

    def is_connected(self, cells: Sequence[int]) -> bool:
        """Whether the cells are different, and form one piece."""
        return len(next(connected_parts(map(self.spot, cells)))) == len(cells)

    def outline(self, cells: Collection[int], inset: float = 0) -> list[list[Point]]:
        return outline([self.spot(cell) for cell in cells], inset)
