"""Propagates any constraints in plain Python, through their lowered form and with no search."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence

from .constraints import AllDifferent, Constraint, Domain, Element, Table
from .deduction import narrow
from .lowering import lower
from .model import FrozenModel

# A wider domain is narrowed only at its ends.
_MOST_TRIED = 100


class Network:
    def __init__(
        self, domains: Sequence[Domain], constraints: Sequence[Constraint], tick: Callable[[], None]
    ) -> None:
        names, labels = ("",) * len(domains), (None,) * len(constraints)
        model = FrozenModel(tuple(domains), names, tuple(constraints), labels, answer=())
        self._model, self._tick = lower(model, tick=tick), tick

    def narrowed(self, allowed: Mapping[int, Sequence[int]]) -> list[Domain] | None:
        """The domains once some variables are held to these values, or None for a contradiction."""
        domains = list(self._model.domains)
        for variable, values in allowed.items():
            domains[variable] = tuple(value for value in values if value in domains[variable])
        before: list[Domain] = []
        while all(domains) and domains != before:
            before = list(domains)
            narrow(domains, self._model.constraints)
            values = [domain[0] for domain in domains]
            # There and back, so that news crosses a long chain of constraints in one round.
            for constraint in (*self._model.constraints, *reversed(self._model.constraints)):
                self._tick()
                if not constraint.scope and not constraint.holds(values):
                    return None
                for variable, kept in _supported(constraint, domains, values):
                    if not kept:
                        return None
                    if len(kept) < len(domains[variable]):
                        domains[variable], values[variable] = kept, kept[0]
        return domains if all(domains) else None


def _supported(
    constraint: Constraint, domains: Sequence[Domain], values: list[int]
) -> Iterator[tuple[int, Domain]]:
    """Variables, each with the values that it may keep. `values` has each domain's lowest."""
    scope = constraint.scope
    if type(constraint) is Table:
        rows = list(constraint.rows)
        for place, variable in enumerate(scope):
            rows = [row for row in rows if row[place] in domains[variable]]
        for place, variable in enumerate(scope):
            yield variable, tuple(sorted({row[place] for row in rows}))
        return
    undecided = {variable for variable in scope if len(domains[variable]) > 1}
    if type(constraint) is Element and undecided:
        yield from _by_element(constraint, domains)
    elif type(constraint) is AllDifferent and undecided:
        taken = {values[variable] for variable in scope if variable not in undecided}
        for variable in undecided:
            if len(domains[variable]) <= _MOST_TRIED:
                yield variable, tuple(value for value in domains[variable] if value not in taken)
    elif scope and len(undecided) <= 1:
        last = undecided.pop() if undecided else scope[0]
        if len(domains[last]) <= _MOST_TRIED:
            kept = []
            for value in domains[last]:
                values[last] = value
                if constraint.holds(values):
                    kept.append(value)
            values[last] = domains[last][0]
            yield last, tuple(kept)


def _by_element(element: Element, domains: Sequence[Domain]) -> Iterator[tuple[int, Domain]]:
    shared = {
        place: _common(domains[item], domains[element.target])
        for place, item in enumerate(element.items)
        if place in domains[element.index]
    }
    yield element.index, tuple(place for place, values in shared.items() if values)
    if len(options := [place for place, values in shared.items() if values]) == 1:
        for variable in (element.target, element.items[options[0]]):
            yield variable, _common(domains[variable], shared[options[0]])


def _common(one: Domain, other: Domain) -> Domain:
    if isinstance(one, range) and isinstance(other, range):
        return range(max(one[0], other[0]), min(one[-1], other[-1]) + 1)
    fewer, more = sorted((one, other), key=len)
    return tuple(value for value in fewer if value in more)
