"""What a constraint is, and what it may use to rewrite itself into simpler ones.

Constraints are plain data. They name a variable by its index, and a literal by the index of a
variable that is 0 or 1: `v` says that it is 1, and `~v` that it is 0.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, Literal, TypeVar

from ..expressions import Value, Var

T = TypeVar("T")

# The values that a variable may take, in rising order.
Domain = range | tuple[int, ...]
Relation = Literal["<=", "==", "!="]
_BOOLEAN = range(2)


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

        The old variables must determine every new one, or solutions would be counted twice,
        unless `out.keeps_counts` is false.
        """
        raise NotImplementedError(f"{type(self).__name__} is a primitive")

    def __bool__(self) -> bool:
        raise TypeError("a constraint is neither true nor false yet; give it to Model.add")


class Rewriter(ABC):
    """Takes the variables and the constraints that a constraint rewrites itself into."""

    def __init__(self, domains: Iterable[Domain], keeps_counts: bool = True) -> None:
        self.domains, self.keeps_counts = list(domains), keeps_counts
        self._shared: dict[Hashable, Any] = {}

    def new_variable(self, domain: Domain) -> int:
        self.domains.append(domain)
        return len(self.domains) - 1

    def new_boolean(self) -> int:
        return self.new_variable(_BOOLEAN)

    def constant(self, value: int) -> int:
        return self.once(value, lambda: self.new_variable(range(value, value + 1)))

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        """What `make` gave the first time, so that rewrites can share their new variables."""
        if key not in self._shared:
            self._shared[key] = make()
        return self._shared[key]

    def expression(self, variable: int) -> Var:
        """The variable, in the form that expressions are built from."""
        domain = self.domains[variable]
        return Var(variable, domain[0], domain[-1], f"_{variable}", owner=None)

    def truth(self, literal: int) -> Value:
        """The literal, in the form that expressions are built from."""
        return self.expression(literal) if literal >= 0 else self.expression(~literal) == 0

    def known(self, literal: int) -> bool | None:
        """The literal's value, if its variable has only one."""
        domain = self.domains[variable_of(literal)]
        return None if domain[0] < domain[-1] else bool(domain[0]) == (literal >= 0)

    @abstractmethod
    def conjunction(self, literals: Iterable[int]) -> int:
        """A literal that is true exactly when all of these are."""

    @abstractmethod
    def equality(self, a: int, b: int) -> int:
        """A literal that is true exactly when the two variables are equal."""

    @abstractmethod
    def choice(self, variable: int, values: Iterable[int]) -> list[tuple[int, int]]:
        """Require one of these values. Gives those that are possible, each with its literal."""

    @abstractmethod
    def takes(self, kind: type[Constraint]) -> bool:
        """Whether the solver posts this kind of constraint as it is."""

    @abstractmethod
    def later(self, work: Callable[[], None]) -> None:
        """Do this once the rest of the model is posted, and the domains show what it implies."""

    @abstractmethod
    def clause(self, *literals: int) -> None:
        """Require one of the literals, leaving out what is already known."""

    @abstractmethod
    def post(self, constraint: Constraint) -> None:
        """Add a constraint, which is rewritten in its turn if the solver cannot take it."""

    @abstractmethod
    def post_linear(
        self,
        terms: Iterable[tuple[int, int]],
        relation: Relation,
        bound: int,
        guard: int | None = None,
    ) -> None:
        """Post a linear constraint on pairs of weight and variable, which may repeat."""

    @abstractmethod
    def require(self, condition: Value, guard: int | None = None) -> None:
        """Make the condition hold whenever the literal `guard` does."""

    @abstractmethod
    def literal(self, condition: Value) -> int:
        """A literal that is true exactly when the condition is."""

    @abstractmethod
    def variable(self, value: Value) -> int:
        """A variable that equals the value."""
