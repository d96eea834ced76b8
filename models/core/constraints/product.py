"""The product of two variables."""

from collections.abc import Sequence
from dataclasses import dataclass

from .base import Constraint, Rewriter
from .linear import Linear


@dataclass(frozen=True, slots=True)
class Product(Constraint):
    """`target` equals `left` times `right`."""

    left: int
    right: int
    target: int

    @property
    def scope(self) -> Sequence[int]:
        return (self.left, self.right, self.target)

    def holds(self, values: Sequence[int]) -> bool:
        return values[self.left] * values[self.right] == values[self.target]

    def rewrite(self, out: Rewriter) -> None:
        """Long multiplication: the narrower factor in binary, and one partial product a bit."""
        narrow, wide = sorted((self.left, self.right), key=lambda v: len(out.domains[v]))
        low, high = out.domains[narrow][0], out.domains[narrow][-1]
        wide_or_zero = range(min(out.domains[wide][0], 0), max(out.domains[wide][-1], 0) + 1)
        digits, partials = [(-1, narrow)], [(-1, self.target), (low, wide)]
        for place in range((high - low).bit_length()):
            bit, partial = out.new_boolean(), out.new_variable(wide_or_zero)
            out.post(Linear((1, -1), (partial, wide), "==", 0, guard=bit))
            out.post(Linear((1,), (partial,), "==", 0, guard=~bit))
            digits.append((1 << place, bit))
            partials.append((1 << place, partial))
        out.post_linear(digits, "==", -low)
        out.post_linear(partials, "==", 0)
