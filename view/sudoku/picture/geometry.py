"""Where things are on a sudoku's grid."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise

from ...shapes import Point, rectangle

CELL = 48
_SIDES = (1, 1j, -1, -1j)


class CellPositions:
    def __init__(self, size: int) -> None:
        self.size = size

    def spot(self, cell: int) -> Point:
        """The column and row, from 0."""
        return complex(cell % self.size, cell // self.size)

    def centre(self, cell: int) -> Point:
        return (self.spot(cell) + 0.5 + 0.5j) * CELL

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
        rest = set(map(self.spot, cells))
        piece = [rest.pop()]
        for spot in piece:
            piece += (touching := rest.intersection(spot + side for side in _SIDES))
            rest -= touching
        return len(piece) == len(cells)

    def outline(self, cells: Collection[int], inset: float = 0) -> list[list[Point]]:
        """The strokes of the border round the cells, this far inside it."""
        spots = {self.spot(cell) for cell in cells}
        strokes = []
        for cell in sorted(set(cells)):
            spot = self.spot(cell)
            for out in (side for side in _SIDES if spot + side not in spots):
                middle, ends = self.centre(cell) + out * (CELL / 2 - inset), []
                for along in (out * 1j, out * -1j):
                    # The border turns inwards, turns outwards, or goes straight on.
                    turn = -1 if spot + along not in spots else int(spot + along + out in spots)
                    ends.append(middle + along * (CELL / 2 + turn * inset))
                strokes.append(ends)
        return strokes
