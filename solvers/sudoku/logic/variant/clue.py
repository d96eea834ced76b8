"""A clue: a rule, or a piece of a large one, that a player can take in at once."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from .....models.core.constraints import Constraint, Domain, Linear
from .....models.core.network import Network
from .....models.problem import Unfinished
from ..layout import Layout
from ..sets import as_bits, members
from .fillings import Fillings
from .listing import Allowed, list_fillings
from .packing import Packing
from .source import Inference, Source
from .totals import Totals

# Enough for every order of nine digits.
MOST_FILLINGS = 400_000
# So many are quick to make and to go through.
FEW_FILLINGS = 20_000
# A list that could not be made is tried again, and one that could is weeded, at this much less.
_SHRINKAGE = 8


class Setting(NamedTuple):
    """What all the clues of a puzzle share."""

    domains: Sequence[Domain]
    size: int
    packing: Packing
    tick: Callable[[], None]


class Clue(Source):
    """It reasons from its `fillings` once they are few enough to list, and more weakly until then.

    `origin` tells how a clue that the puzzle does not state follows from those that it does.
    """

    def __init__(
        self, name: str, constraints: Sequence[Constraint], setting: Setting, origin: str = ""
    ) -> None:
        scope = dict.fromkeys(v for each in constraints for v in each.scope)
        super().__init__(name, [v for v in scope if v < setting.size**2], setting.packing)
        self.constraints, self.origin, self._setting = constraints, origin, setting
        self.fillings: Fillings | None = None
        self._is_on_cells = len(scope) == len(self.cells)
        self._retry_at = math.inf
        self._totals: Totals | None = None
        self._seen_from: list[tuple[int, int]] | None = None

    @cached_property
    def equations(self) -> list[Linear]:
        sums = (each for each in self.constraints if type(each) is Linear and self._is_on_cells)
        return list(filter(Totals.takes, sums))

    @property
    def is_quick(self) -> bool:
        """Whether it is quick enough to consult in every what-if."""
        return self.fillings is not None or bool(self.equations)

    def focus(self, state: int, peers: Sequence[int], most: int = MOST_FILLINGS) -> None:
        """List or weed the fillings. From here on it takes only states with no more candidates."""
        marks = self.packing.marks(state, self.cells)
        if self.fillings is None:
            ways = math.prod(digits.bit_count() for digits in marks)
            if self._is_on_cells and ways <= self._retry_at:
                self._retry_at = ways // _SHRINKAGE or 1
                by_cell = dict(zip(self.cells, marks, strict=True))
                rows = list_fillings(by_cell, self.constraints, peers, most, self._setting.tick)
                if rows is not None:
                    self.fillings = Fillings(rows, self._setting.size)
                    self._known.clear()
        elif (count := len(self.fillings.rows)) > 512:
            live = self.fillings.fitting(marks)
            if live.bit_count() * _SHRINKAGE < count:
                self.fillings = Fillings(self.fillings.chosen(live), self._setting.size)

    def live(self, state: int) -> int:
        """The listed fillings that fit."""
        return self.fillings.fitting(self.packing.marks(state, self.cells)) if self.fillings else 0

    def allowed(self, state: int, among: int = -1) -> Allowed:
        """The listed fillings that fit, cut down to the cells that are `among` these."""
        assert self.fillings is not None
        places = [place for place, cell in enumerate(self.cells) if among >> cell & 1]
        rows = self.fillings.chosen(self.live(state))
        return Allowed([self.cells[place] for place in places], rows[:, places])

    def holds(self, grid: Sequence[int]) -> bool:
        """Whether a full grid keeps it."""
        if self._is_on_cells:
            return all(constraint.holds(grid) for constraint in self.constraints)
        domains = self._network.narrowed({cell: [grid[cell]] for cell in self.cells})
        if domains is None:
            return False
        if any(len(domains[v]) > 1 for each in self.constraints for v in each.scope):
            raise Unfinished(f"the techniques cannot tell whether the grid keeps {self.name}")
        return all(each.holds([domain[0] for domain in domains]) for each in self.constraints)

    def places(self, cells: int) -> int:
        """Where these cells come among its own."""
        return as_bits(place for place, cell in enumerate(self.cells) if cells >> cell & 1)

    def _infer(self, marks: list[int], layout: Layout) -> Iterator[Inference]:
        if self.fillings is None:
            live, unused = 0, self._unused_unlisted(marks, layout)
        else:
            live = self.fillings.fitting(marks)
            unused = self.fillings.unused(live, marks) if live else None
        if unused is None:
            yield Inference("broken")
            return
        if any(unused):
            yield Inference("unused", self.packing.pack(self.cells, unused))
        # What a whole house needs is left to the classic techniques.
        if self.fillings is not None and all(self.bits != house.bits for house in layout.houses):
            used = list(map(int.__xor__, marks, unused))
            yield from self._needs(self.fillings, live, used, layout)

    def _needs(
        self, fillings: Fillings, live: int, marks: list[int], layout: Layout
    ) -> Iterator[Inference]:
        """A digit that every filling has among some cells goes from the cells that see those."""
        once = again = 0
        for digits in marks:
            if digits & digits - 1:
                once, again = once | digits, again | once & digits
        for digit in members(again):
            spots = sum([1 << i for i, m in enumerate(marks) if m >> digit & 1 and m & m - 1])
            if fillings.with_digit(digit, spots) & live != live:
                continue
            seen: dict[int, int] = {}
            for places, watchers in self._views(layout):
                if (places := places & spots) & places - 1:
                    seen[places] = seen.get(places, 0) | watchers
            for places, watchers in seen.items():
                if places == spots or fillings.with_digit(digit, places) & live == live:
                    cells = as_bits(self.cells[place] for place in members(places))
                    yield Inference(
                        "needs", self.packing.ones(watchers) << digit, 1 << digit, cells
                    )

    def _views(self, layout: Layout) -> list[tuple[int, int]]:
        """Sets of its places, each with the cells outside that see just those."""
        if self._seen_from is None:
            views: dict[int, int] = {}
            for cell in members(layout.everywhere & ~self.bits):
                if (seen := layout.peers[cell] & self.bits) & seen - 1:
                    views[seen] = views.get(seen, 0) | 1 << cell
            self._seen_from = [(self.places(seen), cells) for seen, cells in views.items()]
        return self._seen_from

    def _unused_unlisted(self, marks: list[int], layout: Layout) -> list[int] | None:
        by_cell = dict(zip(self.cells, marks, strict=True))
        if self.equations:
            self._totals = self._totals or Totals(self.equations[0], layout.peers, layout.size)
            return self._totals.unused(by_cell)
        domains = self._network.narrowed({cell: members(m) for cell, m in by_cell.items()})
        return None if domains is None else [m & ~as_bits(domains[c]) for c, m in by_cell.items()]

    @cached_property
    def _network(self) -> Network:
        return Network(self._setting.domains, self.constraints, self._setting.tick)


class Summary(Clue):
    """Several pieces of a rule as one. They stand in for it while it has too many fillings."""

    @property
    def is_quick(self) -> bool:
        return self.fillings is not None and len(self.fillings.rows) <= FEW_FILLINGS

    def _unused_unlisted(self, marks: list[int], layout: Layout) -> list[int]:
        return [0] * len(marks)
