"""Something that a player looks at, a house or a clue, and what it shows about the pencil marks."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from ..layout import House, Layout
from ..sets import as_bits, confined, members
from .packing import Packing

_MOST_REMEMBERED = 2000


class Inference(NamedTuple):
    """The `lost` candidates go, and `digits` and `cells` say why.

    | `kind`  | Why                                                           |
    | broken  | There is no way to fill it, or no place in it for `digits`    |
    | unused  | They are in none of its fillings                              |
    | needs   | `digits` must go in `cells`, which the lost candidates see    |
    | single  | `digits` must go in `cells`, which is one cell                |
    | pair    | `cells` hold `digits` between them                            |
    """

    kind: Literal["broken", "unused", "needs", "single", "pair"]
    lost: int = 0
    digits: int = 0
    cells: int = 0


class Source(ABC):
    """Its inferences depend on its own cells' marks alone, so they are remembered by those."""

    def __init__(self, name: str, cells: Sequence[int], packing: Packing) -> None:
        self.name, self.cells, self.packing = name, tuple(cells), packing
        self.bits = as_bits(cells)
        self.scope = packing.within(self.bits)
        self._known: dict[int, tuple[Inference, ...]] = {}

    def inferences(self, state: int, layout: Layout) -> tuple[Inference, ...]:
        """Easiest first. Some may rule out only what is already gone."""
        if (found := self._known.get(key := state & self.scope)) is None:
            if len(self._known) >= _MOST_REMEMBERED:
                self._known.clear()
            marks = self.packing.marks(state, self.cells)
            found = self._known[key] = tuple(self._infer(marks, layout))
        return found

    @abstractmethod
    def _infer(self, marks: list[int], layout: Layout) -> Iterator[Inference]: ...


class HouseSource(Source):
    """A house's hidden singles, locked candidates and naked pairs."""

    def __init__(self, house: House, packing: Packing) -> None:
        super().__init__(house.name, house.cells, packing)
        self._house = house

    def _infer(self, marks: list[int], layout: Layout) -> Iterator[Inference]:
        packing, spots, settled = self.packing, [0] * (layout.size + 1), 0
        for cell, digits in zip(self.cells, marks, strict=True):
            settled |= 0 if digits & digits - 1 else digits
            for digit in members(digits):
                spots[digit] |= 1 << cell
        wanted = members(packing.every_digit & ~settled)
        for digit in sorted(wanted, key=lambda digit: spots[digit].bit_count()):
            if not (cells := spots[digit]):
                yield Inference("broken", digits=1 << digit)
                return
            if cells.bit_count() == 1:
                others = packing.every_digit ^ 1 << digit
                yield Inference("single", packing.ones(cells) * others, 1 << digit, cells)
            elif victims := layout.seeing(cells) & ~self.bits:
                yield Inference("needs", packing.ones(victims) << digit, 1 << digit, cells)
        twos = tuple([digits if digits.bit_count() == 2 else 0 for digits in marks])
        for chosen, digits in confined(twos, 2, 2):
            cells = self._house.choose(chosen)
            yield Inference("pair", packing.ones(layout.seeing(cells)) * digits, digits, cells)
