"""The constraint interface, and the five primitives that every general solver must post.

Constraints are plain data. They name a variable by its index, and a literal by the index of a
variable that is 0 or 1: `v` says that it is 1, and `~v` that it is 0.
"""

from __future__ import annotations

import operator
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from .lowering import Rewriter

# The values that a variable may take, in rising order.
Domain = range | tuple[int, ...]
Relation = Literal["<=", "==", "!="]
RELATIONS = {"<=": operator.le, "==": operator.eq, "!=": operator.ne}


def variable_of(literal: int) -> int:
    return literal if literal >= 0 else ~literal


def is_true(literal: int, values: Sequence[int]) -> bool:
    return values[literal] == 1 if literal >= 0 else values[~literal] == 0


class Constraint(ABC):
    """A relation on some of a model's variables."""

    __slots__ = ()

    @property
    @abstractmethod
    def scope(self) -> Sequence[int]:
        """The variables that it mentions."""

    @abstractmethod
    def holds(self, values: Sequence[int]) -> bool:
        """Whether a full assignment satisfies it."""

    def rewrite(self, out: Rewriter) -> None:
        """Post simpler constraints that mean the same. Primitives have none.

        The old variables must determine every new one, or solutions would be counted twice.
        """
        raise NotImplementedError(f"{type(self).__name__} is a primitive")

    def __bool__(self) -> bool:
        raise TypeError("a constraint is neither true nor false yet; give it to Model.add")


@dataclass(frozen=True, slots=True)
class AllDifferent(Constraint):
    """No two of the variables are equal."""

    variables: tuple[int, ...]

    @property
    def scope(self) -> Sequence[int]:
        return self.variables

    def holds(self, values: Sequence[int]) -> bool:
        return len({values[v] for v in self.variables}) == len(self.variables)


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


@dataclass(frozen=True, slots=True)
class Table(Constraint):
    """The variables, none of which comes twice, spell one of the rows."""

    variables: tuple[int, ...]
    rows: frozenset[tuple[int, ...]]

    @property
    def scope(self) -> Sequence[int]:
        return self.variables

    def holds(self, values: Sequence[int]) -> bool:
        return tuple(values[v] for v in self.variables) in self.rows


@dataclass(frozen=True, slots=True)
class Clause(Constraint):
    """At least one of the literals is true."""

    literals: tuple[int, ...]

    @property
    def scope(self) -> Sequence[int]:
        return [variable_of(literal) for literal in self.literals]

    def holds(self, values: Sequence[int]) -> bool:
        return any(is_true(literal, values) for literal in self.literals)


@dataclass(frozen=True, slots=True)
class Element(Constraint):
    """`target` equals the one of `items` that `index` picks, counting from 0."""

    index: int
    items: tuple[int, ...]
    target: int

    @property
    def scope(self) -> Sequence[int]:
        return (self.index, *self.items, self.target)

    def holds(self, values: Sequence[int]) -> bool:
        position = values[self.index]
        return (
            0 <= position < len(self.items) and values[self.items[position]] == values[self.target]
        )


PRIMITIVES = frozenset({AllDifferent, Linear, Table, Clause, Element})
