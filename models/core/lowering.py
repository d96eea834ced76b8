"""Rewrites a model until only the constraints that a solver can post are left."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from .checkpoints import watching
from .constraints import (
    PRIMITIVES,
    RELATIONS,
    Clause,
    Constraint,
    Domain,
    Linear,
    Relation,
    Table,
    variable_of,
)

if TYPE_CHECKING:
    from .model import FrozenModel

_POSTS_BETWEEN_TICKS = 256


class Rewriter:
    """Collects what constraints rewrite themselves into."""

    def __init__(
        self, domains: Iterable[Domain], native: Collection[type], tick: Callable[[], None]
    ) -> None:
        self.domains = list(domains)
        self.constraints: list[Constraint] = []
        # Lets rewrites share a variable that stands for the same thing, such as "x is 3".
        self.shared: dict[Hashable, int] = {}
        self._native = PRIMITIVES.union(native)
        self._tick = tick

    def new_variable(self, domain: Domain) -> int:
        self.domains.append(domain)
        return len(self.domains) - 1

    def new_boolean(self) -> int:
        return self.new_variable(range(2))

    def constant(self, value: int) -> int:
        if value not in self.shared:
            self.shared[value] = self.new_variable(range(value, value + 1))
        return self.shared[value]

    def post(self, constraint: Constraint) -> None:
        if type(constraint) not in self._native:
            self._tick()
            constraint.rewrite(self)
        elif type(constraint) is Table and len(constraint.variables) == 1:
            self._restrict(constraint.variables[0], sorted(value for (value,) in constraint.rows))
        else:
            self.constraints.append(constraint)
            if len(self.constraints) % _POSTS_BETWEEN_TICKS == 0:
                self._tick()

    def post_linear(
        self,
        terms: Iterable[tuple[int, int]],
        relation: Relation,
        bound: int,
        guard: int | None = None,
    ) -> None:
        """Post a linear constraint on pairs of weight and variable, which may repeat."""
        merged: dict[int, int] = {}
        for weight, variable in terms:
            merged[variable] = merged.get(variable, 0) + weight
        if weights := {variable: weight for variable, weight in merged.items() if weight}:
            self.post(Linear(tuple(weights.values()), tuple(weights), relation, bound, guard))
        elif not RELATIONS[relation](0, bound):
            self.post(Clause(() if guard is None else (~guard,)))

    def variable_for(self, literal: int) -> int:
        """A variable that is 1 exactly when the literal is true."""
        if literal >= 0:
            return literal
        key = ("not", literal)
        if key not in self.shared:
            self.shared[key] = self.new_boolean()
            self.post(Linear((1, 1), (self.shared[key], variable_of(literal)), "==", 1))
        return self.shared[key]

    def _restrict(self, variable: int, values: Iterable[int]) -> None:
        domain = self.domains[variable]
        if kept := tuple(value for value in values if value in domain):
            is_interval = kept[-1] - kept[0] + 1 == len(kept)
            self.domains[variable] = range(kept[0], kept[-1] + 1) if is_interval else kept
        else:
            self.constraints.append(Clause(()))


def lower(
    model: FrozenModel, native: Collection[type] = (), tick: Callable[[], None] = lambda: None
) -> FrozenModel:
    """The same model in primitives and `native` constraints only.

    The old variables keep their indices, and no domain is empty. `tick` is called often, and may
    raise to stop the work.
    """
    out = Rewriter(model.domains, native, tick)
    labels: list[str | None] = []
    with watching(tick):
        for constraint, label in zip(model.constraints, model.labels, strict=True):
            out.post(constraint)
            while len(labels) < len(out.constraints):
                labels.append(label)
    new_names = (f"_{index}" for index in range(len(model.domains), len(out.domains)))
    return replace(
        model,
        domains=tuple(out.domains),
        names=(*model.names, *new_names),
        constraints=tuple(out.constraints),
        labels=tuple(labels),
    )
