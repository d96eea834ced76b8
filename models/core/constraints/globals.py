"""How a constraint's own file makes it usable inside expressions.

A `GlobalFunction` gives a number, a `GlobalConstraint` a truth value, and a `ListFunction` a list.
Each may stand anywhere, under `not`, `or` and conditionals too, and no other file needs to know
of it.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..expressions import Call, Expr, Value, as_value, evaluate, variables_of
from .base import Constraint, Rewriter, T


def parts(items: Sequence[T], count: int) -> list[Sequence[T]]:
    """The lists of one length that were joined to make a constraint's arguments."""
    length = len(items) // count
    return [items[part * length : (part + 1) * length] for part in range(count)]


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


class ListFunction(ABC):
    """A function that gives a whole list of numbers at once, such as each cell's group size.

    Calling it builds an `Item` for each number. They share one `Bundle`, so using them all costs
    no more than working the list out once.
    """

    __slots__ = ()

    @abstractmethod
    def apply(self, args: Sequence[int]) -> Sequence[int]:
        """The list, on plain numbers."""

    @abstractmethod
    def bounds(self, args: Sequence[Value]) -> Sequence[tuple[int, int]]:
        """A lowest and a highest value for each number of the list."""

    @abstractmethod
    def decompose(self, args: Sequence[Value], out: Rewriter) -> Callable[[int], int]:
        """A way to get a variable for any place in the list, under `GlobalFunction`'s terms."""

    def __call__(self, args: Iterable[Value]) -> Sequence[Value]:
        values: tuple[Any, ...] = tuple(map(as_value, args))
        if not any(isinstance(value, Expr) for value in values):
            return self.apply(values)
        bundle = Bundle(self, values)
        return [Item(bundle, place, *ends) for place, ends in enumerate(self.bounds(values))]


class Bundle(Expr):
    """A `ListFunction` applied to arguments. It stands only inside its items."""

    __slots__ = ("_indices", "_latest", "args", "function", "key", "when_defined")

    def __init__(self, function: ListFunction, args: tuple[Value, ...]) -> None:
        super().__init__(0, 0, is_total=all(a.is_total for a in args if isinstance(a, Expr)))
        self.function, self.args = function, args
        self.key = object()  # stands for it in a dict, as an expression cannot
        self.when_defined: Value | None = None
        self._indices = [variable.index for variable in variables_of(self)]
        self._latest: tuple[list[int], Sequence[int]] | None = None

    @property
    def children(self) -> Sequence[Value]:
        return self.args

    def numbers(self, values: Sequence[int]) -> Sequence[int]:
        """The list under a full assignment, which is worked out again only if that has changed."""
        read, latest = list(map(values.__getitem__, self._indices)), self._latest
        if latest is None or latest[0] != read:
            numbers = self.function.apply([evaluate(arg, values) for arg in self.args])
            latest = self._latest = read, numbers
        return latest[1]


class Item(Expr):
    """One number of a bundle's list."""

    __slots__ = ("bundle", "place")

    def __init__(self, bundle: Bundle, place: int, low: int, high: int) -> None:
        super().__init__(low, high, is_total=bundle.is_total)
        self.bundle, self.place = bundle, place

    @property
    def children(self) -> Sequence[Value]:
        return (self.bundle,)

    def evaluate(self, values: Sequence[int]) -> int:
        return self.bundle.numbers(values)[self.place]

    def __repr__(self) -> str:
        return f"{type(self.bundle.function).__name__}[{self.place}]"
