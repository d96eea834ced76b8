"""The shape of a puzzle: its houses, and which cells see each other.

Cells are numbered row by row from 0. A *house* holds every digit once. Two cells *see* each other
when they must differ, whether through a house or a rule such as `anti_knight`.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from operator import itemgetter
from typing import TYPE_CHECKING, Literal

from ....models.sudoku.rules.groups import rule_groups
from .sets import as_bits, members

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from ....models.sudoku import Sudoku

Cells = tuple[int, ...]
Shape = Literal["box", "column", "row", "extra"]


@dataclass(frozen=True, eq=False)
class House:
    name: str
    shape: Shape
    cells: Cells
    bits: int

    def choose(self, indices: int) -> int:
        """The cells at these indices into `cells`."""
        return as_bits(map(self.cells.__getitem__, members(indices)))

    def spots(self, marks: tuple[int, ...]) -> tuple[int, ...]:
        """Each digit's cells, from each cell's digits."""
        return _transposed(self.cells, marks)


@lru_cache(maxsize=1 << 8)
def _transposed(cells: Cells, marks: tuple[int, ...]) -> tuple[int, ...]:
    spots = [0] * (len(cells) + 1)
    for cell, digits in zip(cells, marks, strict=True):
        for digit in members(digits):
            spots[digit] |= 1 << cell
    return tuple(spots)


class Layout:
    def __init__(
        self, size: int, boxes: tuple[tuple[str, Cells], ...], groups: tuple[Cells, ...]
    ) -> None:
        """`boxes` come with their names; `groups` are cells that the rules tell to differ."""
        self.size, area = size, size * size
        self.digits = range(1, size + 1)
        self.everywhere = (1 << area) - 1
        self.boxes = tuple(House(name, "box", cells, as_bits(cells)) for name, cells in boxes)
        self.columns = _houses("column", (range(c, area, size) for c in range(size)))
        self.rows = _houses("row", (range(r, r + size) for r in range(0, area, size)))
        extras = _houses("extra", (group for group in groups if len(group) == size))
        self.houses = (*self.boxes, *self.columns, *self.rows, *extras)
        self.pickers = [(house, itemgetter(*house.cells)) for house in self.houses]

        self.houses_of: list[list[House]] = [[] for _ in range(area)]
        for house in self.houses:
            for cell in house.cells:
                self.houses_of[cell].append(house)
        self.peers = [0] * area
        for group in (*(house.cells for house in self.houses), *groups):
            bits = as_bits(group)
            for cell in group:
                self.peers[cell] |= bits & ~(1 << cell)
        self.seeing = lru_cache(maxsize=1 << 14)(self._seeing)

    @staticmethod
    def of(puzzle: Sudoku, groups: Iterable[Cells] | None = None) -> Layout:
        """`groups` are needed unless the rules all say only that some cells differ."""
        size = puzzle.size
        boxes = tuple((puzzle.house_name(i), puzzle.houses[i]) for i in range(2 * size, 3 * size))
        return _layout(size, boxes, rule_groups(puzzle) if groups is None else tuple(groups))

    @cached_property
    def sees(self) -> NDArray[np.bool_]:
        """`peers` as the compiled searches read it: whether each cell sees each other."""
        import numpy as np

        sees = np.zeros((len(self.peers),) * 2, np.bool_)
        for cell, peers in enumerate(self.peers):
            sees[cell, members(peers)] = True
        return sees

    def _seeing(self, cells: int) -> int:
        """The cells that see all of these."""
        common = self.everywhere
        for cell in members(cells):
            common &= self.peers[cell]
        return common

    def houses_holding(self, cells: int) -> list[House]:
        return [house for house in self.houses_of[members(cells)[0]] if not cells & ~house.bits]

    def name(self, cell: int) -> str:
        return f"r{cell // self.size + 1}c{cell % self.size + 1}"


_layout = lru_cache(maxsize=16)(Layout)


def _houses(shape: Shape, groups: Iterable[Iterable[int]]) -> tuple[House, ...]:
    noun = "extra house" if shape == "extra" else shape
    return tuple(
        House(f"{noun} {number}", shape, cells, as_bits(cells))
        for number, cells in enumerate(map(tuple, groups), 1)
    )
