"""Rewrites a model until only the constraints that a solver can post are left."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace

from .checkpoints import paced, watching
from .constraints import PRIMITIVES, RELATIONS, Clause, Constraint, Domain, Linear, Relation, Table
from .deduction import narrow
from .flattener import Flattener
from .model import FrozenModel

_POSTS_BETWEEN_TICKS = 256

# Something to post, and the label of the rule that it comes from.
_Job = tuple[Callable[[], None], str | None]


class Lowerer(Flattener):
    """Rewrites what is posted to it, and collects the primitives and `native` constraints."""

    def __init__(
        self,
        domains: Iterable[Domain],
        native: Collection[type],
        tick: Callable[[], None],
        keep_counts: bool = True,
    ) -> None:
        super().__init__(domains, keep_counts)
        self.constraints: list[Constraint] = []
        self._native = PRIMITIVES.union(native)
        self._tick = tick
        self.labels: list[str | None] = []
        self.label: str | None = None
        self.postponed: list[_Job] = []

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

    def relabel(self, label: str | None) -> None:
        """Give the current label to what was posted under it, and go on under this one."""
        self.labels += [self.label] * (len(self.constraints) - len(self.labels))
        self.label = label

    def post_linear(
        self,
        terms: Iterable[tuple[int, int]],
        relation: Relation,
        bound: int,
        guard: int | None = None,
    ) -> None:
        merged: dict[int, int] = {}
        for weight, variable in terms:
            merged[variable] = merged.get(variable, 0) + weight
        if 0 in merged.values():
            merged = {variable: weight for variable, weight in merged.items() if weight}
        if merged:
            self.post(Linear(tuple(merged.values()), tuple(merged), relation, bound, guard))
        elif not RELATIONS[relation](0, bound):
            self.post(Clause(() if guard is None else (~guard,)))

    def takes(self, kind: type[Constraint]) -> bool:
        return kind in self._native

    def later(self, work: Callable[[], None]) -> None:
        self.postponed.append((work, self.label))

    def _restrict(self, variable: int, values: Iterable[int]) -> None:
        domain = self.domains[variable]
        if kept := tuple(value for value in values if value in domain):
            is_interval = kept[-1] - kept[0] + 1 == len(kept)
            self.domains[variable] = range(kept[0], kept[-1] + 1) if is_interval else kept
        else:
            self.constraints.append(Clause(()))


def lower(
    model: FrozenModel,
    native: Collection[type] = (),
    tick: Callable[[], None] = lambda: None,
    *,
    keep_counts: bool = True,
) -> FrozenModel:
    """The same model in primitives and `native` constraints only.

    The old variables keep their indices, and no domain is empty. `tick` is called often, and may
    raise to stop the work. Without `keep_counts` the encodings may be cheaper, and one solution
    may then have several assignments of the new variables.
    """
    out = Lowerer(model.domains, native, tick, keep_counts)
    with watching(tick):
        for constraint, label in paced(zip(model.constraints, model.labels, strict=True)):
            if label is not out.label:
                out.relabel(label)
            if type(constraint) is Clause:  # by far the commonest, in the largest models
                out.constraints.append(constraint)
            else:
                out.post(constraint)
        while jobs := out.postponed:
            out.postponed = []
            narrow(out.domains, out.constraints)
            for work, label in jobs:
                out.relabel(label)
                work()
    out.relabel(None)
    new_names = (f"_{index}" for index in range(len(model.domains), len(out.domains)))
    return replace(
        model,
        domains=tuple(out.domains),
        names=(*model.names, *new_names),
        constraints=tuple(out.constraints),
        labels=tuple(out.labels),
        determined=model.determined and keep_counts,
    )
