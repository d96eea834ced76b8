"""A grid with its pencil marks, part of the way to being solved."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ...run import Run
from .layout import House, Layout
from .sets import as_bits, members
from .step import Candidate, Deduction
from .words import listed


class Board:
    """The pencil marks are kept both ways: `marks[cell]` has digits, `spots[digit]` has cells.

    A filled cell has no marks. Techniques only read a board, and tick `run` if they may be slow.
    """

    def __init__(self, layout: Layout, givens: Iterable[int], run: Run) -> None:
        self.layout, self.run = layout, run
        self.grid = list(givens)
        self.empty = as_bits(cell for cell, digit in enumerate(self.grid) if not digit)
        self.spots = [0] + [self.empty] * layout.size
        self.placed = [0] * (layout.size + 1)
        for cell, digit in enumerate(self.grid):
            if digit:
                self.spots[digit] &= ~layout.peers[cell]
                self.placed[digit] |= 1 << cell
        # Views of the marks that several techniques share, kept until the marks change.
        self.views: dict[object, Any] = {}
        self.marks = [0] * len(self.grid)
        for digit in layout.digits:
            for cell in members(self.spots[digit]):
                self.marks[cell] |= 1 << digit

    def apply(self, deduction: Deduction) -> None:
        self.rule_out(deduction.eliminations)
        for cell, digit in deduction.placements:
            self.place(cell, digit)

    def rule_out(self, candidates: Iterable[Candidate]) -> None:
        self.views.clear()
        for cell, digit in candidates:
            self.eliminate(cell, digit)

    def eliminate(self, cell: int, digit: int) -> None:
        self.marks[cell] &= ~(1 << digit)
        self.spots[digit] &= ~(1 << cell)

    def place(self, cell: int, digit: int) -> None:
        for mark in members(self.marks[cell]):
            self.eliminate(cell, mark)
        for peer in members(self.spots[digit] & self.layout.peers[cell]):
            self.eliminate(peer, digit)
        self.grid[cell] = digit
        self.placed[digit] |= 1 << cell
        self.empty &= ~(1 << cell)

    def with_marks(self, fewest: int, most: int) -> int:
        """The cells that have from `fewest` to `most` pencil marks."""
        if (cells := self.views.get((fewest, most))) is None:
            counts = enumerate(map(int.bit_count, self.marks))
            cells = self.empty & sum([1 << cell for cell, n in counts if fewest <= n <= most])
            self.views[fewest, most] = cells
        return cells

    def by_house(self) -> list[tuple[House, tuple[int, ...]]]:
        """Each unfinished house with its cells' marks, by which a search of it can be cached."""
        if "houses" not in self.views:
            pickers, empty = self.layout.pickers, self.empty
            self.views["houses"] = [(h, pick(self.marks)) for h, pick in pickers if h.bits & empty]
        return self.views["houses"]

    def candidates(self, cells: int, digits: int) -> tuple[Candidate, ...]:
        """The pencil marks for these digits in these cells."""
        spots = self.spots
        return tuple((cell, d) for d in members(digits) for cell in members(spots[d] & cells))

    def seeing_all(self, cells: int, digits: int) -> tuple[Candidate, ...]:
        """The pencil marks that go if each of the digits is in one of the cells."""
        spots, seeing = self.spots, self.layout.seeing
        return tuple(
            (cell, d)
            for d in members(digits)
            for cell in members(spots[d] & seeing(spots[d] & cells))
        )

    def contradiction(self) -> str | None:
        """What shows at a glance that the board cannot be finished."""
        layout = self.layout
        for cell in members(self.empty):
            if not self.marks[cell]:
                return f"no digit fits in {layout.name(cell)}"
        for digit in layout.digits:
            possible = self.spots[digit] | self.placed[digit]
            for house in layout.houses:
                if not possible & house.bits:
                    return f"{digit} has no place in {house.name}"
        return None

    def broken_rule(self) -> str | None:
        """A rule that the digits placed break. Pencil marks alone keep the classic ones."""
        return None

    def clash(self) -> str | None:
        """Two equal givens that see each other."""
        for cell, digit in enumerate(self.grid):
            if twins := self.placed[digit] & self.layout.peers[cell]:
                return f"{self.names(as_bits((cell, members(twins)[0])))} both hold {digit}"
        return None

    def names(self, cells: int, last: str = "and") -> str:
        return listed(map(self.layout.name, members(cells)), last)

    def cannot(self, eliminations: Iterable[Candidate]) -> str:
        """Words such as "r1c1 and r1c2 cannot be 3 or 4"."""
        lost: dict[int, int] = {}
        for cell, digit in eliminations:
            lost[cell] = lost.get(cell, 0) | 1 << digit
        alike: dict[int, int] = {}
        for cell, digits in sorted(lost.items()):
            alike[digits] = alike.get(digits, 0) | 1 << cell
        return "; ".join(
            f"{self.names(cells)} cannot be {listed(members(digits), 'or')}"
            for digits, cells in alike.items()
        )
