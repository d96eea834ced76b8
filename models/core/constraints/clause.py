"""A disjunction of literals."""

from collections.abc import Sequence
from dataclasses import dataclass

from .base import Constraint, is_true


@dataclass(frozen=True, slots=True)
class Clause(Constraint):
    """At least one of the literals is true."""

    literals: tuple[int, ...]

    @property
    def scope(self) -> Sequence[int]:
        return [literal if literal >= 0 else ~literal for literal in self.literals]

    def holds(self, values: Sequence[int]) -> bool:
        return any(is_true(literal, values) for literal in self.literals)
