"""The board as `verify` sees it. A *place* is a row and a column, each counted from 1.

`grids` works out the same houses and pairs for the model. The two are kept apart on purpose, so
that a mistake in either shows as a disagreement.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, lru_cache
from itertools import product

from ..puzzle import Sudoku

Position = tuple[int, int]
Positions = tuple[Position, ...]


class Geometry:
    """The places of a board, and its houses by name."""

    def __init__(self, size: int, box: tuple[int, int], regions: str | None) -> None:
        self.size = size
        self.places = tuple(product(range(1, size + 1), range(1, size + 1)))
        self.names = tuple(f"r{r}c{c}" for r, c in self.places)
        self.index = {place: index for index, place in enumerate(self.places)}
        self.box_of = {place: self._box_name(place, box, regions) for place in self.places}
        rows = self._grouped(lambda place: f"row {place[0]}")
        columns = self._grouped(lambda place: f"column {place[1]}")
        boxes = self._grouped(self.box_of.__getitem__)
        self.houses = {name: self.cells(each) for name, each in (rows | columns | boxes).items()}
        self.boxes = tuple(boxes.values())

    def cells(self, places: Positions) -> tuple[int, ...]:
        """Where each place comes among the digits of a grid, read row by row."""
        return tuple([self.index[place] for place in places])

    def beside(self, place: Position) -> Positions:
        r, c = place
        around = ((r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c))
        return tuple(near for near in around if near in self.index)

    def apart(self, one_way: int, other_way: int) -> tuple[Positions, ...]:
        """Each two places that are so many rows and columns apart, or columns and rows."""
        return _apart(self.size, one_way, other_way)

    def _grouped(self, name_of: Callable[[Position], str]) -> dict[str, Positions]:
        groups: dict[str, list[Position]] = {}
        for place in self.places:
            groups.setdefault(name_of(place), []).append(place)
        return {name: tuple(places) for name, places in groups.items()}

    def _box_name(self, place: Position, box: tuple[int, int], regions: str | None) -> str:
        if regions is not None:
            return f"region {regions[self.index[place]]}"
        (r, c), (height, width) = place, box
        return f"box {(r - 1) // height * (self.size // width) + (c - 1) // width + 1}"


def geometry_of(puzzle: Sudoku) -> Geometry:
    return _geometry(puzzle.size, puzzle.box, puzzle.regions)


_geometry = lru_cache(maxsize=16)(Geometry)


@cache
def _apart(size: int, one_way: int, other_way: int) -> tuple[Positions, ...]:
    steps = product(range(-max(one_way, other_way), max(one_way, other_way) + 1), repeat=2)
    moves = [(y, x) for y, x in steps if {abs(y), abs(x)} == {one_way, other_way}]
    return tuple(
        ((r, c), (r + y, c + x))
        for r, c in product(range(1, size + 1), repeat=2)
        for y, x in moves
        if (y, x) > (0, 0) and r + y <= size and 1 <= c + x <= size
    )
