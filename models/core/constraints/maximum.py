"""The largest of several variables."""

from collections.abc import Sequence
from dataclasses import dataclass

from .base import Constraint, Rewriter
from .clause import Clause


@dataclass(frozen=True, slots=True)
class Maximum(Constraint):
    """`target` equals the largest of the variables."""

    variables: tuple[int, ...]
    target: int

    @property
    def scope(self) -> Sequence[int]:
        return (*self.variables, self.target)

    def holds(self, values: Sequence[int]) -> bool:
        return max(values[v] for v in self.variables) == values[self.target]

    def rewrite(self, out: Rewriter) -> None:
        reaches = tuple(out.new_boolean() for _ in self.variables)
        for variable, literal in zip(self.variables, reaches, strict=True):
            excess = [(1, variable), (-1, self.target)]
            out.post_linear(excess, "<=", 0)
            out.post_linear(excess, "==", 0, guard=literal)
            out.post_linear(excess, "<=", -1, guard=~literal)
        out.post(Clause(reaches))
