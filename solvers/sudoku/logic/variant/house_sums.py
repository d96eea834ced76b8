"""Sums that follow from a house's total: what setters call innies and outies.

Any rule's equation may be added to, or taken from, that of some houses if that leaves fewer empty
cells. So a cage drops out, and an arrow's shaft gives way to its circle.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from .....models.core.constraints import Linear
from ..layout import House, Layout
from ..sets import as_bits, members
from ..words import listed
from .clue import Clue, Setting

_MOST_TERMS = 9

# Each empty cell's weight.
Terms = dict[int, int]


class _Equation(NamedTuple):
    name: str
    cells: int
    terms: Terms
    total: int


class HouseSums:
    def __init__(self, layout: Layout, clues: Sequence[Clue], setting: Setting) -> None:
        self._layout, self._setting = layout, setting
        self._stated = {each: clue.name for clue in clues for each in clue.equations}
        self._areas = list(_areas(layout)) if self._stated else []
        self._made: dict[Linear, Clue] = {}

    def on(self, grid: Sequence[int]) -> list[Clue]:
        """The short sums over this grid's empty cells, shortest first."""
        stated = [
            _on_empty(name, dict(zip(each.variables, each.weights, strict=True)), each.bound, grid)
            for each, name in self._stated.items()
        ]
        seen = {frozenset(each.terms) for each in stated}
        made: dict[Linear, Clue] = {}
        for name, count, cells in self._areas:
            self._setting.tick()
            whole = count * sum(self._layout.digits)
            area = _on_empty(name, dict.fromkeys(members(cells), 1), whole, grid)
            near = [each for each in stated if each.cells & area.cells]
            for usable in ([each for each in near if not each.cells & ~area.cells], near):
                terms, total, used = _shortened(area, usable)
                if used and 0 < len(terms) <= _MOST_TERMS and frozenset(terms) not in seen:
                    seen.add(frozenset(terms))
                    order = sorted(terms, key=lambda cell: (terms[cell] < 0, cell))
                    linear = Linear(tuple(map(terms.__getitem__, order)), tuple(order), "==", total)
                    origin = f"{name} add{'s' * (count == 1)} up to {whole}. With {listed(used)}"
                    origin += " and the digits placed" * (area.total != whole)
                    made[linear] = self._made.get(linear) or self._clue(linear, origin)
        self._made = made
        return sorted(made.values(), key=lambda clue: len(clue.cells))

    def _clue(self, linear: Linear, origin: str) -> Clue:
        side = " ".join(
            f"{'+' if weight > 0 else '-'} {f'{abs(weight)}*' * (abs(weight) > 1)}"
            + self._layout.name(cell)
            for weight, cell in zip(linear.weights, linear.variables, strict=True)
        )
        words = f"{side.removeprefix('+ ')} = {linear.bound}"
        return Clue(f"the sum {words}", [linear], self._setting, f"{origin}, that leaves {words}")


def _on_empty(name: str, terms: Terms, total: int, grid: Sequence[int]) -> _Equation:
    left = {cell: weight for cell, weight in terms.items() if not grid[cell]}
    placed = sum(weight * grid[cell] for cell, weight in terms.items())
    return _Equation(name, as_bits(left), left, total - placed)


def _shortened(area: _Equation, equations: list[_Equation]) -> tuple[Terms, int, list[str]]:
    """The area's equation, after each other one that shortens it, best first; and their names."""
    terms, total, used = dict(area.terms), area.total, {}

    def gain(option: tuple[_Equation, int]) -> int:
        equation, sign = option
        changes = [(terms.get(cell, 0), sign * weight) for cell, weight in equation.terms.items()]
        return sum(bool(old) - bool(old + change) for old, change in changes)

    options = [(equation, sign) for equation in equations for sign in (-1, 1)]
    while options := sorted((option for option in options if gain(option) > 0), key=gain):
        equation, sign = options.pop()
        for cell, weight in equation.terms.items():
            terms[cell] = terms.get(cell, 0) + sign * weight
        total += sign * equation.total
        used[equation.name] = None
    return {cell: weight for cell, weight in terms.items() if weight}, total, list(used)


def _areas(layout: Layout) -> Iterator[tuple[str, int, int]]:
    """The name, number of houses and cells of each house, run of lines, and block of boxes."""
    for house in layout.houses:
        yield house.name, 1, house.bits
    for first, last in sorted(combinations(range(layout.size), 2), key=lambda run: run[1] - run[0]):
        for lines in (layout.rows, layout.columns):
            name = (
                f"{lines[0].shape}s {first + 1} {'and' if last == first + 1 else 'to'} {last + 1}"
            )
            yield name, last - first + 1, sum(line.bits for line in lines[first : last + 1])
    touching = {pair for pair in combinations(layout.boxes, 2) if _touch(*pair, layout.size)}
    for count in (2, 3, 4) if layout.size <= 9 else (2,):
        for boxes in combinations(layout.boxes, count):
            joins = sum(pair in touching for pair in combinations(boxes, 2))
            if joins >= (count if count == 4 else count - 1):
                yield listed(box.name for box in boxes), count, sum(box.bits for box in boxes)


def _touch(one: House, other: House, size: int) -> bool:
    return any(
        abs(a - b) == size or (abs(a - b) == 1 and a // size == b // size)
        for a in one.cells
        for b in other.cells
    )
