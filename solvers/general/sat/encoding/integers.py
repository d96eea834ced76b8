"""A model's variables as Booleans: one for each value where there are few, or else one a bit."""

from __future__ import annotations

from collections.abc import Sequence

from .....models.core.constraints import Domain
from . import binary
from .cnf import FALSE, Cnf
from .ladder import Ladder

# A solution of the formula: at index `v`, the literal of the Boolean `v` that is true.
Truth = Sequence[int]


def holds(literal: int, truth: Truth) -> bool:
    return truth[abs(literal)] == literal


class Unary:
    """A variable in the direct encoding, the order encoding, or both, as constraints need them."""

    __slots__ = ("_cnf", "_direct", "_ladder", "values")

    def __init__(self, cnf: Cnf, values: Domain) -> None:
        self._cnf, self.values = cnf, values
        self._direct: dict[int, int] | None = None
        self._ladder = Ladder.new(cnf, values) if len(values) <= 2 else None

    @property
    def direct(self) -> dict[int, int]:
        """For each value, the literal that says that the variable has it."""
        if self._direct is None:
            cnf = self._cnf
            if self._ladder:
                self._direct = {v: cnf.all_of((at, -over)) for v, at, over in self._ladder.steps()}
            else:
                self._direct = {value: cnf.new() for value in self.values}
                cnf.exactly_one([*self._direct.values()])
        return self._direct

    @property
    def ladder(self) -> Ladder:
        if self._ladder is None:
            self._ladder = Ladder.new(self._cnf, self.values)
            for value, at, over in self._ladder.steps() if self._direct else ():
                self._cnf.clause(-(literal := self.direct[value]), at)
                self._cnf.clause(-literal, -over)
                self._cnf.clause(literal, -at, over)
        return self._ladder

    def equals(self, value: int) -> int:
        return self.direct.get(value, FALSE)

    def at_least(self, bound: int) -> int:
        return self.ladder.at_least(bound)

    def spelling(self, value: int) -> list[int]:
        """Literals that are all true exactly when the variable has this value of its domain."""
        return [self.direct[value]]

    def value(self, truth: Truth) -> int:
        if self._ladder:
            for value, _, over in self._ladder.steps():
                if truth[abs(over)] != over:
                    return value
        for value, literal in (self._direct or {}).items():
            if truth[literal] == literal:
                return value
        return self.values[0]  # no constraint mentions it


class Binary:
    """A variable with many values, whose bits spell its place in the range of them."""

    __slots__ = ("_cnf", "bits", "values")

    def __init__(self, cnf: Cnf, values: range) -> None:
        self._cnf, self.values = cnf, values
        last = values.index(values[-1])
        self.bits = [cnf.new() for _ in range(last.bit_length())]
        cnf.clause(-binary.at_least(cnf, self.bits, last + 1))

    def equals(self, value: int) -> int:
        return self._cnf.all_of(self.spelling(value)) if value in self.values else FALSE

    def at_least(self, bound: int) -> int:
        if bound > self.values[-1]:
            return FALSE
        place = -((self.values.start - bound) // self.values.step)
        return binary.at_least(self._cnf, self.bits, place)

    def spelling(self, value: int) -> list[int]:
        place = self.values.index(value)
        return [bit if place >> n & 1 else -bit for n, bit in enumerate(self.bits)]

    def value(self, truth: Truth) -> int:
        return self.values[sum(holds(bit, truth) << n for n, bit in enumerate(self.bits))]


Integer = Unary | Binary
