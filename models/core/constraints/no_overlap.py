"""Tasks that take turns on one machine."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise

from ..expressions import Value, all_of, any_of
from .base import Rewriter
from .globals import GlobalConstraint, parts


@dataclass(frozen=True, slots=True)
class NoOverlap(GlobalConstraint):
    """Of any two tasks, one ends by the time the other starts, even if its length is 0.

    The variables are the starts and then the lengths. No length is negative.
    """

    def holds(self, values: Sequence[int]) -> bool:
        tasks = sorted(zip(*parts([values[v] for v in self.variables], 2), strict=True))
        in_turn = all(start + length <= later for (start, length), (later, _) in pairwise(tasks))
        return in_turn and all(length >= 0 for _, length in tasks)

    def decompose(self, args: Sequence[Value], out: Rewriter) -> Value:
        starts, lengths = parts(args, 2)
        pairs = combinations(zip(starts, lengths, strict=True), 2)
        in_turn = [any_of((a + long_a <= b, b + long_b <= a)) for (a, long_a), (b, long_b) in pairs]
        return all_of((*(length >= 0 for length in lengths), *in_turn))
