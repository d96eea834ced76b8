"""How a constraint's own file makes it usable inside expressions.

A `GlobalFunction` gives a number, and a `GlobalConstraint` a truth value. Either may stand
anywhere, under `not`, `or` and conditionals too, and no other file needs to know of it.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..expressions import Call, Expr, Value, as_value
from .base import Constraint, Rewriter


class GlobalFunction(ABC):
    """An operator of expressions, with a value for any whole arguments.

    A subclass is a frozen dataclass, whose fields hold its constants, such as a graph's edges.
    Calling it on some arguments builds the expression.
    """

    __slots__ = ()

    @abstractmethod
    def apply(self, args: Sequence[int]) -> int:
        """Its value on plain numbers."""

    @abstractmethod
    def bounds(self, args: Sequence[Value]) -> tuple[int, int]:
        """A lowest and a highest value, between which it stays on these arguments."""

    @abstractmethod
    def decompose(self, args: Sequence[Value], out: Rewriter) -> Value:
        """A simpler expression with the same value, which may use new variables.

        What this posts holds even in a branch not taken. So for any values of the arguments it
        must allow exactly one assignment of the new variables: none would lose solutions, and two
        would count them twice.
        """

    def __call__(self, args: Iterable[Value]) -> Value:
        values: tuple[Any, ...] = tuple(map(as_value, args))
        if any(isinstance(value, Expr) for value in values):
            return Call(self, values, *self.bounds(values))
        return self.apply(values)


@dataclass(frozen=True, slots=True)
class GlobalConstraint(Constraint, GlobalFunction):
    """A constraint that is also a function, true when its arguments satisfy it.

    Where a model simply requires it, it reaches the solver as itself, so that a solver can post
    it natively and `rewrite` can be made stronger than `decompose`. Variables may repeat.
    """

    variables: tuple[int, ...]

    @classmethod
    def of(cls, args: Iterable[Value], *constants: Any) -> Value:
        """The expression that is true when the arguments satisfy it, given its other fields."""
        values = tuple(args)
        return cls(tuple(range(len(values))), *constants)(values)

    @property
    def scope(self) -> Sequence[int]:
        return self.variables

    def on(self, variables: tuple[int, ...]) -> Constraint:
        """The same relation on other variables."""
        return replace(self, variables=variables)

    def apply(self, args: Sequence[int]) -> int:
        return self.holds(args)

    def bounds(self, args: Sequence[Value]) -> tuple[int, int]:
        return 0, 1

    def rewrite(self, out: Rewriter) -> None:
        out.require(self.decompose([*map(out.expression, self.variables)], out))
