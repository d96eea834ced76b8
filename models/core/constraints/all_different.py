"""The all-different constraint."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from ..expressions import Value, all_of
from .base import Constraint, Rewriter
from .clause import Clause
from .globals import GlobalConstraint


@dataclass(frozen=True, slots=True)
class AllDifferent(GlobalConstraint):
    """No two of the variables are equal."""

    def holds(self, values: Sequence[int]) -> bool:
        return len({values[v] for v in self.variables}) == len(self.variables)

    def on(self, variables: tuple[int, ...]) -> Constraint:
        return AllDifferent(variables) if len(set(variables)) == len(variables) else Clause(())

    def decompose(self, args: Sequence[Value], out: Rewriter) -> Value:
        return all_of(a != b for a, b in combinations(args, 2))
