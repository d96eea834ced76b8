"""A model: variables, labelled constraints, an answer and perhaps an objective."""

from __future__ import annotations

import operator
import uuid
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeAlias, TypeVar

from ..errors import InputError, brief, unknown
from .arrays import Array
from .checkpoints import checkpoint
from .constraints import Constraint, Domain, Formula, Linear, Table
from .constraints.formula import defined
from .expressions import Expr, Value, Var, bounds, evaluate, variables_of
from .nesting import is_deep, shallow

Requirement: TypeAlias = "Constraint | Value | Iterable[Requirement]"
T = TypeVar("T")


@dataclass(frozen=True)
class Objective:
    """A variable that equals the cost times `scale`, and which way is better.

    Where the variable was made for the purpose, `definition` is the only constraint on it, and
    says that it equals `cost`.
    """

    variable: int
    maximize: bool = False
    scale: int = 1
    cost: Value = field(default=0, compare=False, repr=False)
    definition: Constraint | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class FrozenModel:
    """What a general solver reads: immutable, picklable and tied to no solver.

    Solutions are told apart by the `answer` variables alone. `determined` promises that those fix
    all the others, so that a solver may count full assignments. `order` is advice: variables that
    are worth deciding first, in this order, highest value first.
    """

    domains: tuple[Domain, ...]
    names: tuple[str, ...]
    constraints: tuple[Constraint, ...]
    labels: tuple[str | None, ...]
    answer: tuple[int, ...]
    determined: bool = True
    objective: Objective | None = None
    order: tuple[int, ...] = ()

    def holds(self, values: Sequence[int]) -> bool:
        in_range = all(value in domain for value, domain in zip(values, self.domains, strict=True))
        return in_range and all(constraint.holds(values) for constraint in self.constraints)

    def with_cost(self, relation: Literal["<=", "==", ">="], bound: int) -> FrozenModel:
        """The model with its cost held in `relation` to `bound`."""
        assert self.objective is not None
        sign = -1 if relation == ">=" else 1
        cost = (self.objective.variable,)
        limit = Linear((sign,), cost, "==" if relation == "==" else "<=", sign * bound)
        return replace(self, constraints=(*self.constraints, limit), labels=(*self.labels, None))

    def without_objective(self) -> tuple[FrozenModel, Callable[[Sequence[int]], Sequence[int]]]:
        """A model with the same solutions that computes no cost, and a way to put the cost back."""
        objective = self.objective
        if objective is None or objective.definition is None:
            return replace(self, objective=None), lambda values: values
        variable, has_cost = objective.variable, defined(objective.cost)
        kept = Formula(has_cost, tuple(v.index for v in variables_of(has_cost)))
        constraints = tuple(kept if c is objective.definition else c for c in self.constraints)
        domains = list(self.domains)
        domains[variable] = domains[variable][:1]

        def restore(values: Sequence[int]) -> Sequence[int]:
            return [*values[:variable], evaluate(objective.cost, values), *values[variable + 1 :]]

        bare = replace(self, domains=tuple(domains), constraints=constraints, objective=None)
        return bare, restore


class Model:
    """Builds a model. Solvers get its frozen form."""

    def __init__(self, name: str = "model") -> None:
        self.name = name
        self._identity = uuid.uuid4().int
        self._domains: list[Domain] = []
        self._names: list[str] = []
        self._constraints: list[Constraint] = []
        self._labels: list[str | None] = []
        self._answer: dict[str, int] = {}
        self._determined = True
        self._objective: Objective | None = None
        self._order: list[int] = []
        self._parts: dict[str, Any] = {}

    def int_var(self, low: int, high: int, name: str | None = None, *, answer: bool = True) -> Var:
        """A variable from `low` to `high`, both included.

        With `answer=False` it only has to exist: solutions that differ in nothing else are one.
        """
        variable = self._decision(low, high, name, answer)
        if name:
            self._parts.setdefault(name, variable)
        return variable

    def bool_var(self, name: str | None = None, *, answer: bool = True) -> Var:
        return self.int_var(0, 1, name, answer=answer)

    def int_array(
        self,
        low: int,
        high: int,
        shape: int | Sequence[int],
        name: str | None = None,
        *,
        answer: bool = True,
    ) -> Array:
        """An array of variables from `low` to `high`. `shape` is its length, or one an axis."""
        lengths = tuple(shape) if isinstance(shape, Iterable) else (shape,)
        if any(length < 0 for length in lengths):
            raise InputError(f"an array cannot have the shape {brief(shape)}")
        prefix = name or f"_{len(self._domains)}"
        array = Array.filled(lengths, prefix, lambda each: self._decision(low, high, each, answer))
        return self.register(name, array) if name else array

    def bool_array(
        self, shape: int | Sequence[int], name: str | None = None, *, answer: bool = True
    ) -> Array:
        return self.int_array(0, 1, shape, name, answer=answer)

    def register(self, name: str, part: T) -> T:
        """Give a name to a part of the model, so that `model[name]` finds it."""
        if name in self._parts and not isinstance(self._parts[name], Var):
            raise InputError(f"there is already a part of the model named {name!r}")
        self._parts[name] = part
        return part

    @property
    def named(self) -> Mapping[str, Any]:
        """The variables, arrays, paths, plans and other parts that were given a name."""
        return self._parts

    def __getitem__(self, name: str) -> Any:
        if name not in self._parts:
            raise InputError(unknown("name", name, self._parts))
        return self._parts[name]

    def derived_var(self, low: int = 0, high: int = 1, name: str | None = None) -> Var:
        """A variable outside the answer, whose value the constraints fix once the answer is."""
        return self._new(range(low, high + 1), name)

    def add(self, requirement: Requirement, label: str | None = None) -> None:
        """Require a condition or a constraint, or each of several."""
        if isinstance(requirement, Constraint):
            checkpoint(len(self._constraints))
            self._constraints.append(requirement)
            self._labels.append(label)
        elif isinstance(requirement, Expr | int):
            self._add_formula(shallow(requirement, lambda part: self._named(part, label)), label)
        elif isinstance(requirement, Iterable) and not isinstance(requirement, str | bytes):
            for each in requirement:
                self.add(each, label)
        else:
            raise TypeError(f"{brief(requirement)} is not a condition or a constraint")

    def add_table(
        self, values: Sequence[Value], rows: Iterable[Sequence[int]], label: str | None = None
    ) -> None:
        """Require that the values spell one of the rows."""
        allowed = frozenset(tuple(map(operator.index, row)) for row in rows)
        if any(len(row) != len(values) for row in allowed):
            raise InputError(f"each row of this table needs {len(values)} values")
        columns: list[int] = []
        for value in values:
            index = self.variable_for(value, label).index
            columns.append(self._copy(value, label).index if index in columns else index)
        self.add(Table(tuple(columns), allowed), label)

    def variable_for(self, value: Value, label: str | None = None) -> Var:
        """A variable that equals `value`."""
        return value if isinstance(value, Var) and self._owns(value) else self._copy(value, label)

    def minimize(self, cost: Value, *, scale: int = 1) -> None:
        """Seek the least cost. Where the puzzle's cost has decimals, this is it times `scale`."""
        self._objective = self._objective_for(cost, scale, maximize=False)

    def maximize(self, cost: Value, *, scale: int = 1) -> None:
        self._objective = self._objective_for(cost, scale, maximize=True)

    def branch_on(self, variables: Iterable[Var]) -> None:
        """Advise solvers to decide these first, in this order, highest value first."""
        for variable in variables:
            if not self._owns(variable):
                raise InputError(f"{brief(variable)} is not a variable of this model")
            self._order.append(variable.index)

    def __copy__(self) -> Model:
        """A model that starts out the same and takes the same variables, but grows apart."""
        twin = object.__new__(Model)
        twin.__dict__ = {key: copy(value) for key, value in vars(self).items()}
        return twin

    def freeze(self) -> FrozenModel:
        return FrozenModel(
            domains=tuple(self._domains),
            names=tuple(self._names),
            constraints=tuple(self._constraints),
            labels=tuple(self._labels),
            answer=tuple(self._answer.values()),
            determined=self._determined,
            objective=self._objective,
            order=tuple(self._order),
        )

    def _owns(self, value: object) -> bool:
        return isinstance(value, Var) and value.owner == self._identity

    def _objective_for(self, cost: Value, scale: int, *, maximize: bool) -> Objective:
        cost = shallow(cost, lambda part: self._named(part, None))
        variable = self.variable_for(cost)
        is_plain = variable is not cost and not is_deep(variable == cost)
        definition = self._constraints[-1] if is_plain else None
        return Objective(variable.index, maximize, scale, cost, definition)

    def _decision(self, low: int, high: int, name: str | None, answer: bool) -> Var:
        variable = self._new(range(operator.index(low), operator.index(high) + 1), name)
        if not answer:
            self._determined = False
        elif self._answer.setdefault(variable.name, variable.index) != variable.index:
            raise InputError(f"there is already a variable named {variable.name!r}")
        return variable

    def _new(self, domain: range, name: str | None) -> Var:
        checkpoint(index := len(self._domains))
        name = name or f"_{index}"
        if not domain:
            raise InputError(f"{name} has no values: {domain.start} is above {domain.stop - 1}")
        variable = Var(index, domain[0], domain[-1], name, self._identity)
        self._domains.append(domain)
        self._names.append(name)
        return variable

    def _add_formula(self, condition: Value, label: str | None) -> None:
        variables = variables_of(condition)
        if any(variable.owner != self._identity for variable in variables):
            raise InputError("a constraint uses a variable of another model")
        self.add(Formula(condition, tuple(v.index for v in variables)), label)

    def _named(self, part: Expr, label: str | None) -> Var:
        variable = self.derived_var(part.low, part.high)
        self._add_formula(variable == part, label)
        return variable

    def _copy(self, value: Value, label: str | None) -> Var:
        variable = self.derived_var(*bounds(value))
        self.add(variable == value, label)
        return variable
