"""The order encoding of a number: a literal for each value, which says that it is at least that."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from .cnf import FALSE, TRUE, Cnf


class Ladder(NamedTuple):
    """The values rise. `rungs` has a literal for each, starting with `TRUE`, and then `FALSE`."""

    values: Sequence[int]
    rungs: Sequence[int]

    @classmethod
    def new(cls, cnf: Cnf, values: Sequence[int]) -> Ladder:
        inner = [cnf.new() for _ in values[1:]]
        for lower, higher in pairwise(inner):
            cnf.clause(lower, -higher)
        return cls(values, [TRUE, *inner, FALSE])

    def at_least(self, bound: int) -> int:
        return self.rungs[bisect_left(self.values, bound)]

    def steps(self) -> Iterator[tuple[int, int, int]]:
        """Each value, with the literals for being at least that and for being above it."""
        return zip(self.values, self.rungs, self.rungs[1:], strict=False)

    def times(self, weight: int) -> Ladder:
        """A multiple of the number, which needs no new literals."""
        values = [weight * value for value in self.values]
        if weight > 0:
            return Ladder(values, self.rungs)
        return Ladder(values[::-1], [-rung for rung in reversed(self.rungs)])

    def in_binary(self, cnf: Cnf) -> list[tuple[int, int]]:
        """Weights and literals that add up to how far the number is above its lowest value."""
        low, terms = self.values[0], list[tuple[int, int]]()
        if len(self.values) <= 2:
            return [(self.values[-1] - low, self.rungs[1])]
        for place in range((self.values[-1] - low).bit_length()):
            digits = [(value - low) >> place & 1 for value in self.values]
            if any(digits):
                terms.append((1 << place, bit := cnf.new()))
                start = 0
                for digit, run in groupby(digits):
                    stop = start + len(list(run))
                    cnf.clause(-self.rungs[start], self.rungs[stop], bit if digit else -bit)
                    start = stop
        return terms


ZERO = Ladder((0,), (TRUE, FALSE))
