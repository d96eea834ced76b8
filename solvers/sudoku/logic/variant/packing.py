"""A whole board's candidates as the bits of one integer, which is cheap to copy and to compare."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from ..sets import members
from ..step import Candidate


class Packing:
    """The bit `cell * width + digit` is a candidate. A filled cell has just one: its digit."""

    def __init__(self, size: int) -> None:
        self.width = size + 1
        self.every_digit = (1 << self.width) - 2
        self.ones = lru_cache(maxsize=1 << 14)(self._ones)

    def pack(self, cells: Iterable[int], marks: Iterable[int]) -> int:
        return sum([m << cell * self.width for cell, m in zip(cells, marks, strict=True)])

    def marks(self, state: int, cells: Sequence[int]) -> list[int]:
        width, every_digit = self.width, self.every_digit
        return [state >> cell * width & every_digit for cell in cells]

    def within(self, cells: int) -> int:
        """Every candidate of these cells."""
        return self.ones(cells) * self.every_digit

    def by_cell(self, state: int) -> Iterator[tuple[int, int]]:
        """Each cell that has some of these candidates, and their digits."""
        while state:
            cell = ((state & -state).bit_length() - 1) // self.width
            digits = state >> cell * self.width & self.every_digit
            yield cell, digits
            state ^= digits << cell * self.width

    def candidates(self, state: int) -> tuple[Candidate, ...]:
        return tuple((cell, d) for cell, digits in self.by_cell(state) for d in members(digits))

    def _ones(self, cells: int) -> int:
        """Shifted left by a digit, this is that digit in each of the cells."""
        return sum([1 << cell * self.width for cell in members(cells)])
