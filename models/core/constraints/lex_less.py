"""Lexicographic order."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..expressions import Value, all_of, any_of
from .base import Rewriter
from .globals import GlobalConstraint, parts


@dataclass(frozen=True, slots=True)
class LexLess(GlobalConstraint):
    """The first half of the variables comes before the second half, as words in a dictionary do."""

    or_equal: bool

    def holds(self, values: Sequence[int]) -> bool:
        first, second = parts([values[v] for v in self.variables], 2)
        return first < second or (self.or_equal and first == second)  # pyright: ignore[reportOperatorIssue]

    def decompose(self, args: Sequence[Value], out: Rewriter) -> Value:
        """From the last place backwards, with a literal for whether the rest is in order."""
        rest: Value = self.or_equal
        for a, b in reversed(list(zip(*parts(args, 2), strict=True))):
            rest = out.truth(out.literal(all_of((a <= b, any_of((a < b, rest))))))
        return rest
