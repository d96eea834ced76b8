"""A choice of one literal among several."""

from collections.abc import Sequence
from dataclasses import dataclass

from .base import Constraint, Rewriter, is_true, variable_of


@dataclass(frozen=True, slots=True)
class ExactlyOne(Constraint):
    """Exactly one of the literals is true."""

    literals: tuple[int, ...]

    @property
    def scope(self) -> Sequence[int]:
        return [variable_of(literal) for literal in self.literals]

    def holds(self, values: Sequence[int]) -> bool:
        return sum(is_true(literal, values) for literal in self.literals) == 1

    def rewrite(self, out: Rewriter) -> None:
        negated = sum(literal < 0 for literal in self.literals)
        terms = [(1 if literal >= 0 else -1, variable_of(literal)) for literal in self.literals]
        out.post_linear(terms, "==", 1 - negated)
