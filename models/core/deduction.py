"""Narrows domains by what clauses and sums plainly imply, so that an encoding can be smaller."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from .checkpoints import paced
from .constraints import Clause, Constraint, Domain, Linear, variable_of

# Two bounds that chase each other, as in x < y < x, would otherwise take a round for each value.
_MOST_ROUNDS = 20

# A variable, and the lowest and highest values left to it.
_Narrowing = tuple[int, int, int]


def narrow(domains: list[Domain], constraints: Sequence[Constraint]) -> None:
    """Drop values that no solution has. A contradiction is left for the solver to find."""
    pending = {n: each for n, each in enumerate(constraints) if isinstance(each, Clause | Linear)}
    watchers: defaultdict[int, dict[int, Clause | Linear]] = defaultdict(dict)
    for number, constraint in paced(pending.items()):
        for variable in constraint.scope:
            watchers[variable][number] = constraint
    for _ in range(_MOST_ROUNDS):
        woken: dict[int, Clause | Linear] = {}
        for constraint in paced(pending.values()):
            for variable, low, high in list(_implied(constraint, domains)):
                if 0 < len(kept := _between(domains[variable], low, high)) < len(domains[variable]):
                    domains[variable] = kept
                    woken |= watchers[variable]
        pending = woken


def _implied(constraint: Clause | Linear, domains: list[Domain]) -> Iterator[_Narrowing]:
    if isinstance(constraint, Clause):
        return _by_clause(constraint, domains)
    return _by_sum(constraint, domains)


def _between(domain: Domain, low: int, high: int) -> Domain:
    if isinstance(domain, range) and domain.step == 1:
        return range(max(low, domain[0]), min(high, domain[-1]) + 1)
    return tuple(value for value in domain if low <= value <= high)


def _can_hold(literal: int, domains: list[Domain]) -> bool:
    return int(literal >= 0) in domains[variable_of(literal)]


def _making_true(literal: int) -> _Narrowing:
    return variable_of(literal), int(literal >= 0), int(literal >= 0)


def _by_clause(clause: Clause, domains: list[Domain]) -> Iterator[_Narrowing]:
    left = [literal for literal in clause.literals if _can_hold(literal, domains)]
    if len(left) == 1:
        yield _making_true(left[0])


def _by_sum(linear: Linear, domains: list[Domain]) -> Iterator[_Narrowing]:
    terms = list(zip(linear.weights, linear.variables, strict=True))
    spans = [sorted((w * domains[v][0], w * domains[v][-1])) for w, v in terms]
    above = linear.bound - sum(low for low, _ in spans)  # how far the sum may rise from its least
    below = sum(high for _, high in spans) - linear.bound
    is_broken = {"<=": above < 0, "==": above < 0 or below < 0, "!=": above == below == 0}
    if linear.guard is not None and _can_hold(~linear.guard, domains):
        if is_broken[linear.relation]:
            yield _making_true(~linear.guard)
    elif linear.relation != "!=":
        for (weight, variable), (low, high) in zip(terms, spans, strict=True):
            ends = (high - below if linear.relation == "==" else low, low + above)
            first, last = ends if weight > 0 else ends[::-1]
            yield variable, -(-first // weight), last // weight
