"""Says where on a board each entry of a layer's value lies.

A spot with one half in it lies on the border between two cells, and with two on a corner.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...models.errors import InputError, brief, unknown
from ...models.layers import CELL_NAME, Layer
from ...models.words import counted
from ..pictures.cells import Spot

_ITEM_OF_GRID = re.compile(r"\w+\[([0-9]{1,6})\]\[([0-9]{1,6})\]")
_OUTWARDS = {"left": -1, "right": 1, "top": -1j, "bottom": 1j}


class Entry(NamedTuple):
    """A value and its places. `indices` find it in the grid or the list that it came from."""

    value: Any
    spots: tuple[Spot, ...]
    indices: tuple[int, ...] | None = None


def is_grid(value: Any) -> bool:
    return isinstance(value, tuple) and all(isinstance(row, tuple) for row in value)


def names_cell(value: Any) -> bool:
    return isinstance(value, str) and bool(
        CELL_NAME.fullmatch(value) or _ITEM_OF_GRID.fullmatch(value)
    )


def holds_places(value: Any) -> bool:
    """Whether it is a cell's name, or lists of nothing else."""
    if isinstance(value, tuple):
        return bool(value) and all(map(holds_places, value))
    return names_cell(value)


@dataclass(frozen=True)
class Board:
    """A rectangle of cells. Some may have names of their own, which are then the only places."""

    height: int
    width: int
    named: Mapping[str, Spot] | None = None

    def entries(self, layer: Layer, value: Any) -> Iterator[Entry]:
        if isinstance(value, dict):
            return (Entry(item, (self.spot(place),)) for place, item in value.items())
        if layer.mark == "lines" or holds_places(value):
            is_one = isinstance(value, tuple) and all(map(_is_place, value))
            return self.entries_at(True, (value,) if is_one else value)
        if not isinstance(value, tuple) or self.named is not None:
            what = "a mapping from places" if self.named else "a grid, a list or cells' names"
            raise InputError(f"should be {what}, not {brief(value)}; `at` can give it a place")
        if layer.side in _OUTWARDS:
            return self._beside(value, _OUTWARDS[layer.side])
        if is_grid(value):
            return self._centred(value)
        if self.height != 1:
            raise InputError("is a list, and no grid; say where it goes with `side` or `at`")
        return (
            each._replace(indices=each.indices and each.indices[1:])
            for each in self._centred((value,))
        )

    def entries_at(self, value: Any, places: Any) -> Iterator[Entry]:
        """An entry for each place or list of places. One value may serve for all."""
        places = (places,) if _is_place(places) else places
        if not isinstance(places, tuple):
            raise InputError(f"expected a list of places, not {brief(places)}")
        values = value if isinstance(value, tuple) else (value,) * len(places)
        if len(values) != len(places):
            raise InputError(f"has length {len(values)}, but `at` has length {len(places)}")
        for item, group in zip(values, places, strict=True):
            is_group = isinstance(group, tuple) and not _is_place(group)
            if spots := tuple(map(self.spot, group if is_group else (group,))):
                yield Entry(item, spots)

    def spot(self, place: Any) -> Spot:
        """A place may lie just outside the board, where clues often stand."""
        if self.named is not None:
            if str(place) not in self.named:
                raise InputError(unknown("place", place, self.named))
            return self.named[str(place)]
        if isinstance(place, str) and (match := CELL_NAME.fullmatch(place)):
            row, column = int(match[1]) - 1, int(match[2]) - 1
        elif isinstance(place, str) and (match := _ITEM_OF_GRID.fullmatch(place)):
            row, column = int(match[1]), int(match[2])
        elif isinstance(place, tuple) and _is_place(place):
            row, column = place
        else:
            raise InputError(f"a place is like r1c2 or (0, 1), not {brief(place)}")
        if not (-1 <= row <= self.height and -1 <= column <= self.width):
            raise InputError(f"{brief(place)} is off the {self._size} board")
        return complex(column, row)

    def _centred(self, rows: tuple[tuple[Any, ...], ...]) -> Iterator[Entry]:
        """Centring puts a grid that is one longer or shorter than the board on the borders."""
        if not any(rows):
            return
        height, width = len(rows), len(rows[0])
        if any(len(row) != width for row in rows):
            raise InputError("has rows of different lengths; `side` puts such lists beside a board")
        if not (_fits(height, self.height) and _fits(width, self.width)):
            raise InputError(f"is {height}x{width}, which does not fit the {self._size} board")
        first = complex(self.width - width, self.height - height) / 2
        for r, row in enumerate(rows):
            yield from (Entry(item, (first + complex(c, r),), (r, c)) for c, item in enumerate(row))

    def _beside(self, clues: tuple[Any, ...], out: complex) -> Iterator[Entry]:
        """A clue for each row or column. One that is a list reads as usual, whatever its side."""
        is_by_row = bool(out.real)
        length, depth = (self.height, self.width) if is_by_row else (self.width, self.height)
        if not _fits(len(clues), length):
            lines = counted(length, "row" if is_by_row else "column")
            raise InputError(f"has length {len(clues)}, but the board has {lines}")
        for index, clue in enumerate(clues):
            items = clue if isinstance(clue, tuple) else (clue,)
            along = index + (length - len(clues)) / 2
            first = depth if out in (1, 1j) else -max(len(items), 1)
            for step, item in enumerate(items or (None,), first):
                spot = complex(step, along) if is_by_row else complex(along, step)
                yield Entry(item, (spot,), (index,))

    @property
    def _size(self) -> str:
        return f"{self.height}x{self.width}"


def _fits(length: int, board: int) -> bool:
    return board - 1 <= length <= board + 2


def _is_place(value: Any) -> bool:
    if isinstance(value, tuple):
        return len(value) == 2 and all(isinstance(each, int) for each in value)
    return isinstance(value, str)
