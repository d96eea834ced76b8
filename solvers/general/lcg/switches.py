"""Lets assumptions switch a model's labelled constraints on and off, so one session tries any set.

A clause or a sum takes its switch as one more condition. Any other constraint always holds, but on
copies of its variables, and the switch ties those to the real ones.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from ....models.core import constraints as c
from ....models.core.lowering import lower
from ....models.core.model import FrozenModel
from ....models.problem import Unfinished
from ...run import Run
from .starter import Oracle, Starter

if TYPE_CHECKING:
    from .session import Session

_KEPT_WHOLE = (c.Automaton, c.Connected, c.Loop)


class Switchboard:
    """Says which sets of a model's labels cannot hold together, and learns as it is asked."""

    def __init__(self, model: FrozenModel, labels: Iterable[str], run: Run) -> None:
        switched, self._switches = with_switches(model, dict.fromkeys(labels), run.tick)
        self._run = run
        self._oracle: Oracle | None = Oracle(switched, Starter(), run)
        self._conflict: set[str] | None = None

    def is_conflict(self, kept: set[str]) -> bool | None:
        """None if it cannot tell: some label fails even alone, or the numbers are too large."""
        if self._conflict is not None and self._conflict <= kept:
            return True
        try:
            return self._oracle and self._oracle.answer(partial(self._ask, kept))
        except Unfinished:
            self._run.tick()
            self._oracle = None
            return None

    def _ask(self, kept: set[str], session: Session) -> bool | None:
        on = {session.equals(x, 1): label for label, x in self._switches.items() if label in kept}
        if session.solve(list(on)) is not None:
            return False
        if not session.core:
            return None
        self._conflict = {on[literal] for literal in session.core}
        return True


def with_switches(
    model: FrozenModel, labels: Collection[str], tick: Callable[[], None]
) -> tuple[FrozenModel, dict[str, int]]:
    """The model with a new variable for each label, whose constraints hold when that is 1.

    If one label's constraints cannot hold even alone, there may be no solution with all at 0.
    """
    labelled: dict[str | None, list[c.Constraint]] = defaultdict(list)
    for constraint, label in zip(model.constraints, model.labels, strict=True):
        labelled[label if label in labels else None].append(constraint)
    domains, constraints, switches = list(model.domains), labelled[None], dict[str, int]()
    for label in labels:
        switches[label] = len(domains)
        domains.append(range(2))
        part = lower(_bare(domains, labelled[label]), _KEPT_WHOLE, tick, keep_counts=False)
        constraints += _switched(part, switches[label], domains)
    return replace(_bare(domains, constraints), answer=model.answer, determined=False), switches


def _bare(domains: list[c.Domain], constraints: list[c.Constraint]) -> FrozenModel:
    names, labels = ("",) * len(domains), (None,) * len(constraints)
    return FrozenModel(tuple(domains), names, tuple(constraints), labels, answer=())


def _switched(part: FrozenModel, switch: int, domains: list[c.Domain]) -> list[c.Constraint]:
    """The part's constraints under the switch. This adds the new variables to `domains`."""
    shared, copies, switched = len(domains), dict[int, int](), list[c.Constraint]()
    domains += part.domains[shared:]

    def copy(variable: int) -> int:
        if variable < shared and variable not in copies:
            copies[variable] = len(domains)
            domains.append(part.domains[variable])
            switched.append(c.Linear((1, -1), (variable, copies[variable]), "==", 0, switch))
        return copies.get(variable, variable)

    def copy_literal(literal: int) -> int:
        return copy(literal) if literal >= 0 else ~copy(~literal)

    for variable in range(shared):
        if part.domains[variable] is not domains[variable]:  # lowering has narrowed it
            copy(variable)
    each: Any
    for each in part.constraints:
        if type(each) is c.Clause:
            switched.append(c.Clause((~switch, *each.literals)))
        elif type(each) is c.Linear and each.guard is None:
            switched.append(replace(each, guard=switch))
        elif type(each) is c.Element:
            items = tuple(map(copy, each.items))
            switched.append(c.Element(copy(each.index), items, copy(each.target)))
        else:
            if (guard := getattr(each, "guard", None)) is not None:
                each = replace(each, guard=copy_literal(guard))
            switched.append(replace(each, variables=tuple(map(copy, each.variables))))
    return switched
