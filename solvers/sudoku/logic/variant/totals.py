"""Reasons about a sum with too many fillings to list, from the totals that its parts can reach.

A part is cells that all see each other, so that three of them add up to at least 6.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache, reduce

from .....models.core.constraints import Linear
from ..sets import as_bits, members

# Totals are bits, so they must stay small.
_HEAVIEST = 1000


class Totals:
    def __init__(self, equation: Linear, peers: Sequence[int], size: int) -> None:
        self._total, self._size = equation.bound, size
        longest = size if size <= 9 else 3
        self._parts: list[tuple[int, list[int]]] = []
        for weight in dict.fromkeys(equation.weights):
            pairs = zip(equation.weights, equation.variables, strict=True)
            left = as_bits(cell for each, cell in pairs if each == weight)
            while left:
                cliques = (_clique(cell, left, peers)[:longest] for cell in members(left))
                self._parts.append((weight, part := max(cliques, key=len)))
                left &= ~as_bits(part)
        # A part with a negative weight counts down from its most, so that no total is below 0.
        self._total -= sum(weight * size * len(part) for weight, part in self._parts if weight < 0)

    @staticmethod
    def takes(linear: Linear) -> bool:
        is_equation = linear.relation == "==" and linear.guard is None
        return is_equation and max(map(abs, linear.weights)) <= _HEAVIEST

    def unused(self, marks_of: Mapping[int, int]) -> list[int] | None:
        """Each cell's marks with which the sum cannot be made, or None if it cannot be at all."""
        held = [tuple([marks_of[cell] for cell in part]) for _, part in self._parts]
        amounts = [
            {total: self._amount(weight, len(part), total) for total in members(_totals(each))}
            for (weight, part), each in zip(self._parts, held, strict=True)
        ]
        before = [1]
        for each in amounts:
            before.append(_either([before[-1] << amount for amount in each.values()]))
        if self._total < 0 or not before.pop() >> self._total & 1:
            return None
        unused, wanted = dict.fromkeys(marks_of, 0), 1 << self._total
        for (_, part), digits, each in reversed([*zip(self._parts, held, amounts, strict=True)]):
            earlier = before.pop()
            good = as_bits(total for total, amount in each.items() if earlier << amount & wanted)
            unused.update(zip(part, _unused(digits, good), strict=True))
            wanted = _either([wanted >> amount for amount in each.values()])
        return list(unused.values())

    def _amount(self, weight: int, count: int, total: int) -> int:
        return weight * (total if weight > 0 else total - self._size * count)


def _clique(first: int, cells: int, peers: Sequence[int]) -> list[int]:
    clique = [first]
    while cells := cells & peers[clique[-1]]:
        clique.append(max(members(cells), key=lambda cell: (cells & peers[cell]).bit_count()))
    return clique


def _either(sets: list[int]) -> int:
    return reduce(int.__or__, sets, 0)


@lru_cache(maxsize=1 << 12)
def _digit_sets(marks: tuple[int, ...]) -> dict[int, int]:
    """The sets of different digits that these cells can hold, each with its total."""
    if not marks:
        return {0: 0}
    return {
        used | 1 << digit: total + digit
        for used, total in _digit_sets(marks[:-1]).items()
        for digit in members(marks[-1] & ~used)
    }


@lru_cache(maxsize=1 << 14)
def _totals(marks: tuple[int, ...]) -> int:
    return as_bits(set(_digit_sets(marks).values()))


@lru_cache(maxsize=1 << 14)
def _unused(marks: tuple[int, ...], good: int) -> list[int]:
    """Each cell's marks that are in no filling with one of the `good` totals."""
    sets = {used for used, total in _digit_sets(marks).items() if good >> total & 1}
    unused = []
    for count in reversed(range(len(marks))):
        shorter = _digit_sets(marks[:count])
        steps = [
            (used ^ 1 << digit, digit)
            for used in sets
            for digit in members(used & marks[count])
            if used ^ 1 << digit in shorter
        ]
        unused.append(marks[count] & ~as_bits(digit for _, digit in steps))
        sets = {rest for rest, _ in steps}
    return unused[::-1]
