"""Extends an answer to a full assignment, to check it against the constraints' own `holds`."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from .constraints import Constraint, Domain, Formula, Linear
from .expressions import Call, Op, Sum, Var, variables_of
from .model import FrozenModel

_WORK_TO_IMPROVE = 20_000


@dataclass(frozen=True)
class Completion:
    """A full assignment (the best one, if the model has an objective), or what rules all out."""

    values: list[int]
    broken: str | None = None


def complete(
    model: FrozenModel, known: Mapping[int, int], witness: Sequence[int] | None = None
) -> Completion:
    """The search can take for ever, so a `witness`, a full assignment that holds, cuts it short.

    Where the answer does not fix the cost, a brief search may yet find a better one.
    """
    if not witness or any(witness[v] != known[v] for v in known) or not model.holds(witness):
        return _Completer(model, known).best()
    if model.objective and not model.determined and model.objective.variable not in known:
        with suppress(_OutOfWork):
            return _Completer(model, known, _WORK_TO_IMPROVE).best()
    return Completion(list(witness))


class _OutOfWork(Exception):
    pass


class _Completer:
    """Plain backtracking over the variables outside the answer, fewest options first."""

    def __init__(
        self, model: FrozenModel, known: Mapping[int, int], work: float = math.inf
    ) -> None:
        self.model, self.work = model, work
        self.values = [known.get(v, domain[0]) for v, domain in enumerate(model.domains)]
        self.open = set(range(len(model.domains))) - known.keys()
        self.watching: dict[int, list[int]] = {variable: [] for variable in self.open}
        self.waiting: list[int] = []  # for each constraint, how many of its variables are open
        for number, constraint in enumerate(model.constraints):
            unset = self.open.intersection(constraint.scope)
            self.waiting.append(len(unset))
            for variable in unset:
                self.watching[variable].append(number)
        self.last_broken = 0

    def best(self) -> Completion:
        objective = self.model.objective
        settled = (number for number, waiting in enumerate(self.waiting) if not waiting)
        found = self._assignments() if all(map(self._holds, settled)) else iter(())
        if objective is None or self.model.determined:
            best = next(found, None)
        else:
            pick = max if objective.maximize else min
            best = pick(found, key=lambda values: values[objective.variable], default=None)
        if best is not None:
            return Completion(best)
        label = self.model.labels[self.last_broken] or f"constraint {self.last_broken + 1}"
        return Completion(self.values, f"breaks {label}")

    def _assignments(self) -> Iterator[list[int]]:
        stack: list[tuple[int, Iterator[int]]] = []
        while True:
            if self.open:
                stack.append(self._next_choice())
                self._set_open(stack[-1][0], False)
            else:
                yield list(self.values)
            while stack and not self._advance(*stack[-1]):
                self._set_open(stack.pop()[0], True)
            if not stack:
                return

    def _next_choice(self) -> tuple[int, Iterator[int]]:
        self._spend(len(self.open))
        fewest: tuple[int, Domain] | None = None
        for variable in sorted(self.open):
            options = self._options(variable)
            if fewest is None or len(options) < len(fewest[1]):
                fewest = (variable, options)
            if len(options) <= 1:
                break
        assert fewest is not None
        return fewest[0], iter(fewest[1])

    def _options(self, variable: int) -> Domain:
        """The values that pass the constraints in which only this variable is still open."""
        domain = self.model.domains[variable]
        ready = [number for number in self.watching[variable] if self.waiting[number] == 1]
        for number in ready:
            root = _root(self.model.constraints[number], variable, self.values)
            if root is not None:
                self.last_broken = number
                domain = (root,) if root in domain else ()
                break
        if not ready or len(domain) > 1000:
            return domain
        return tuple(value for value in domain if self._fits(variable, value, ready))

    def _advance(self, variable: int, options: Iterator[int]) -> bool:
        ready = [number for number in self.watching[variable] if not self.waiting[number]]
        return any(self._fits(variable, value, ready) for value in options)

    def _fits(self, variable: int, value: int, constraints: list[int]) -> bool:
        self._spend(1 + len(constraints))
        self.values[variable] = value
        return all(map(self._holds, constraints))

    def _holds(self, number: int) -> bool:
        if not (holds := self.model.constraints[number].holds(self.values)):
            self.last_broken = number
        return holds

    def _spend(self, work: int) -> None:
        self.work -= work
        if self.work < 0:
            raise _OutOfWork

    def _set_open(self, variable: int, is_open: bool) -> None:
        (self.open.add if is_open else self.open.remove)(variable)
        for number in self.watching[variable]:
            self.waiting[number] += 1 if is_open else -1


def _root(constraint: Constraint, variable: int, values: list[int]) -> int | None:
    """The only value that the variable can have, if the constraint is an equation linear in it."""
    match constraint:
        case Linear(weights, variables, "==", bound, None):
            terms = dict(zip(variables, weights, strict=True))
            weight = terms.pop(variable)
            return (bound - sum(w * values[v] for v, w in terms.items())) // weight
        case Formula(condition=Call(op=Op.EQUAL, args=(Sum() as side,))):
            own = [
                (weight, term)
                for weight, term in zip(side.weights, side.terms, strict=True)
                if any(each.index == variable for each in variables_of(term))
            ]
            if len(own) == 1 and own[0][0] and isinstance(own[0][1], Var):
                values[variable] = 0
                try:
                    return -side.evaluate(values) // own[0][0]
                except (ZeroDivisionError, IndexError):
                    return 0  # any value will do to show that the constraint fails
    return None
