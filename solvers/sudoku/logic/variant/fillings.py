"""A list of fillings, indexed so that those which fit the pencil marks are found at once."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..sets import members
from .listing import Rows


class Fillings:
    """A set of rows is the bits of an integer. `holding[i][d]` has those with d at place i."""

    def __init__(self, rows: Rows, size: int) -> None:
        self.rows = rows
        digits = np.arange(size + 1, dtype=np.int8)[:, None]
        self.holding = [
            [
                int.from_bytes(flags.tobytes(), "little")
                for flags in np.packbits(column == digits, axis=1, bitorder="little")
            ]
            for column in rows.T
        ]
        self.all = (1 << len(rows)) - 1

    def fitting(self, marks: Sequence[int]) -> int:
        live = self.all
        for by_digit, digits in zip(self.holding, marks, strict=True):
            either = 0
            for digit in members(digits):
                either |= by_digit[digit]
            live &= either
        return live

    def unused(self, live: int, marks: Sequence[int]) -> list[int]:
        """Each cell's marks that are in none of these rows."""
        return [
            sum([1 << digit for digit in members(digits) if not by_digit[digit] & live])
            for by_digit, digits in zip(self.holding, marks, strict=True)
        ]

    def with_digit(self, digit: int, places: int) -> int:
        """The rows that have the digit at one of these places."""
        either = 0
        for place in members(places):
            either |= self.holding[place][digit]
        return either

    def chosen(self, live: int) -> Rows:
        count = len(self.rows)
        packed = np.frombuffer(live.to_bytes(count // 8 + 1, "little"), np.uint8)
        return self.rows[np.unpackbits(packed, count=count, bitorder="little").astype(np.bool_)]
