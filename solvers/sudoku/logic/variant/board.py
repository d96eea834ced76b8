"""A board that also knows its puzzle's clues."""

from __future__ import annotations

from .....models.sudoku import Sudoku
from ....run import Run
from ..board import Board
from ..sets import members
from ..words import listed
from .clue import FEW_FILLINGS, Clue
from .house_sums import HouseSums
from .reading import read
from .source import HouseSource

# A longer sum from the houses is not worth listing.
SHORT_SUM = 5


class VariantBoard(Board):
    def __init__(self, puzzle: Sudoku, run: Run) -> None:
        layout, self._clues, setting = read(puzzle, run)
        super().__init__(layout, puzzle.cells, run)
        self.packing = setting.packing
        self.houses = [HouseSource(house, self.packing) for house in layout.houses]
        self._house_sums = HouseSums(layout, self._clues, setting)
        self._sums: tuple[int, list[Clue]] = (0, [])
        self._focused: dict[Clue, int] = {}
        # What techniques have worked out on earlier steps, each under keys of its own.
        self.notes: dict[object, int] = {}

    @property
    def state(self) -> int:
        """Every candidate, and every digit placed, as `packing` has them."""
        if "state" not in self.views:
            marks = (m or (1 << d) & ~1 for m, d in zip(self.marks, self.grid, strict=True))
            self.views["state"] = self.packing.pack(range(len(self.grid)), marks)
        return self.views["state"]

    @property
    def clues(self) -> list[Clue]:
        """The clues that still have an empty cell, those with the fewest first."""
        if "clues" not in self.views:
            state, unfinished = self.state, [c for c in self._clues if c.bits & self.empty]
            for clue in unfinished:
                if self._focused.get(clue) != (own := state & clue.scope):
                    clue.focus(state, self.layout.peers)
                    self._focused[clue] = own
            self.views["clues"] = sorted(unfinished, key=self.open_count)
        return self.views["clues"]

    @property
    def sums(self) -> list[Clue]:
        """The sums that follow from the houses' totals, shortest first."""
        if self._sums[0] != self.empty:
            self._sums = self.empty, self._house_sums.on(self.grid)
        if "sums" not in self.views:
            for clue in self._sums[1]:
                if len(clue.cells) <= SHORT_SUM:
                    clue.focus(self.state, self.layout.peers, FEW_FILLINGS)
            self.views["sums"] = self._sums[1]
        return self.views["sums"]

    def open_count(self, clue: Clue) -> int:
        return (clue.bits & self.empty).bit_count()

    def outcome(self, state: int, lost: int) -> str:
        """Words for the loss of these candidates, by what is left wherever that is shorter."""
        alike: dict[str, int] = {}
        for cell, gone in self.packing.by_cell(lost):
            left = self.packing.marks(state, [cell])[0] & ~gone
            if 0 < left.bit_count() <= max(gone.bit_count() - 1, 1):
                words = f"must be {listed(members(left), 'or')}"
            else:
                words = f"cannot be {listed(members(gone), 'or')}"
            alike[words] = alike.get(words, 0) | 1 << cell
        return "; ".join(f"{self.names(cells)} {words}" for words, cells in alike.items())

    def contradiction(self) -> str | None:
        if plain := super().contradiction():
            return plain
        for clue in self.clues:
            self.run.tick()
            if any(each.kind == "broken" for each in clue.inferences(self.state, self.layout)):
                return f"there is no way to fill {clue.name}"
        return self.broken_rule()

    def broken_rule(self) -> str | None:
        for clue in self._clues:
            if not clue.bits & self.empty and ("kept", clue) not in self.notes:
                if not clue.holds(self.grid):
                    return f"the digits break {clue.name}"
                self.notes["kept", clue] = True
        return None
