"""Narrows domains by what clauses and sums plainly imply, so that an encoding can be smaller."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress
from operator import not_
from typing import Any

from .checkpoints import paced
from .constraints import Clause, Constraint, Domain, Linear, variable_of

# Two bounds that chase each other, as in x < y < x, would otherwise take a round for each value.
_MOST_ROUNDS = 20

# A variable, and the lowest and highest values left to it.
_Narrowing = tuple[int, int, int]


def narrow(domains: list[Domain], constraints: Sequence[Constraint]) -> None:
    """Drop values that no solution has. A contradiction is left for the solver to find."""
    read = [each for each in constraints if type(each) is Clause or type(each) is Linear]
    scopes = [each.scope for each in paced(read)]
    pending = read
    for _ in range(_MOST_ROUNDS):
        changed: set[int] = set()
        for each in paced(pending):
            implied = _by_clause(each, domains) if type(each) is Clause else _by_sum(each, domains)
            for variable, low, high in implied:
                domain = domains[variable]
                if (low > domain[0] or high < domain[-1]) and (kept := _between(domain, low, high)):
                    domains[variable] = kept
                    changed.add(variable)
        if not changed:
            return
        pending = list(compress(read, map(not_, map(changed.isdisjoint, scopes))))


def _between(domain: Domain, low: int, high: int) -> Domain:
    if isinstance(domain, range) and domain.step == 1:
        return range(max(low, domain[0]), min(high, domain[-1]) + 1)
    return tuple(value for value in domain if low <= value <= high)


def _can_hold(literal: int, domains: list[Domain]) -> bool:
    return domains[literal][-1] == 1 if literal >= 0 else domains[~literal][0] == 0


def _making_true(literal: int) -> _Narrowing:
    return variable_of(literal), int(literal >= 0), int(literal >= 0)


def _by_clause(clause: Clause, domains: list[Domain]) -> list[_Narrowing]:
    left = None
    for literal in clause.literals:
        if _can_hold(literal, domains):
            if left is not None:
                return []
            left = literal
    return [] if left is None else [_making_true(left)]


def _by_sum(linear: Any, domains: list[Domain]) -> list[_Narrowing]:
    spans, relation = [], linear.relation
    above, below = linear.bound, -linear.bound  # how far the sum may rise from its least, and fall
    for weight, variable in zip(linear.weights, linear.variables, strict=True):
        low, high = weight * domains[variable][0], weight * domains[variable][-1]
        if weight < 0:
            low, high = high, low
        spans.append((weight, variable, low, high))
        above, below = above - low, below + high
    if linear.guard is not None and _can_hold(~linear.guard, domains):
        is_broken = {"<=": above < 0, "==": above < 0 or below < 0, "!=": above == below == 0}
        return [_making_true(~linear.guard)] if is_broken[relation] else []
    narrowings = []
    for weight, variable, low, high in spans if relation != "!=" else ():
        ends = (high - below if relation == "==" else low, low + above)
        first, last = ends if weight > 0 else ends[::-1]
        narrowings.append((variable, -(-first // weight), last // weight))
    return narrowings
