"""A linear equation or inequality, which a literal may switch off."""

import operator
from collections.abc import Sequence
from dataclasses import dataclass

from .base import Constraint, Relation, is_true, variable_of

RELATIONS = {"<=": operator.le, "==": operator.eq, "!=": operator.ne}


@dataclass(frozen=True, slots=True)
class Linear(Constraint):
    """The weighted sum stands in `relation` to `bound`, unless the literal `guard` is false.

    No variable comes twice in the sum, and no weight is 0.
    """

    weights: tuple[int, ...]
    variables: tuple[int, ...]
    relation: Relation
    bound: int
    guard: int | None = None

    @property
    def scope(self) -> Sequence[int]:
        return self.variables if self.guard is None else (*self.variables, variable_of(self.guard))

    def holds(self, values: Sequence[int]) -> bool:
        if self.guard is not None and not is_true(self.guard, values):
            return True
        value = sum(w * values[v] for w, v in zip(self.weights, self.variables, strict=True))
        return RELATIONS[self.relation](value, self.bound)
