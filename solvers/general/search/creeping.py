"""Refutes bounds that chase each other.

Propagation alone takes a round for each value to fail on `x < y < x`. Adding the two inequalities
up gives `0 < 0` at once. This does so by Fourier-Motzkin elimination, for just the variables whose
bounds are on the move.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from ....models.core.constraints import Linear, variable_of

Bounds = Sequence[tuple[int, int]]

_MOST_ROWS_ADDED = 50_000


class _Row(NamedTuple):
    """The sum of the terms, each a variable and its weight, is at most the bound."""

    terms: frozenset[tuple[int, int]]
    bound: int


def cannot_settle(
    sums: Iterable[Linear], bounds: Bounds, moving: Collection[int], tick: Callable[[], None]
) -> bool:
    """Whether the sums surely have no solution within these bounds."""
    # For each variable, the rows that hold it down and those that hold it up, with its weight.
    sides = defaultdict[int, tuple[dict[_Row, int], dict[_Row, int]]](lambda: ({}, {}))
    rows = [row for each in sums for row in _rows(each, bounds, moving)]
    allowance = _MOST_ROWS_ADDED
    while True:
        tick()
        for row in rows:
            if not row.terms and row.bound < 0:
                return True
            for variable, weight in row.terms:
                sides[variable][weight < 0][row] = abs(weight)
        if not sides:
            return False
        uppers, lowers = sides.pop(min(sides, key=lambda v: len(sides[v][0]) * len(sides[v][1])))
        for row in (*uppers, *lowers):
            for variable, weight in row.terms:
                if variable in sides:
                    del sides[variable][weight < 0][row]
        pairs = islice(product(uppers, lowers), allowance)
        rows = [_added(a, lowers[b], b, uppers[a]) for a, b in pairs]
        allowance -= len(rows)


def _rows(linear: Linear, bounds: Bounds, moving: Collection[int]) -> Iterator[_Row]:
    """What a sum that is in force says of the moving variables, whatever the others are."""
    guard = linear.guard
    if guard is not None and bounds[variable_of(guard)] != (guard >= 0,) * 2:
        return
    for sign in {"<=": (1,), "==": (1, -1), "!=": ()}[linear.relation]:
        terms, bound = defaultdict[int, int](int), sign * linear.bound
        for weight, variable in zip(linear.weights, linear.variables, strict=True):
            if variable in moving:
                terms[variable] += sign * weight
            else:
                bound -= min(sign * weight * end for end in bounds[variable])
        yield _reduced(terms, bound)


def _added(first: _Row, times_first: int, second: _Row, times_second: int) -> _Row:
    terms = defaultdict[int, int](int)
    for row, times in ((first, times_first), (second, times_second)):
        for variable, weight in row.terms:
            terms[variable] += times * weight
    return _reduced(terms, times_first * first.bound + times_second * second.bound)


def _reduced(terms: dict[int, int], bound: int) -> _Row:
    """The values are whole, so dividing by a common factor may round the bound down."""
    divisor = math.gcd(*terms.values()) or 1
    return _Row(frozenset((v, w // divisor) for v, w in terms.items() if w), bound // divisor)
