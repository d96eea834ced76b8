"""Posts linear constraints, making use of the terms that must differ.

Three digits that differ add up to at least 6, and to 7 only as 1, 2 and 4. So an equation's terms
are gathered into groups that differ, and each group is replaced by a variable for its total.
"""

from __future__ import annotations

import math
from functools import lru_cache

from ....models.core.constraints import Linear, variable_of
from ....models.problem import Unfinished
from . import blocks
from .engine import layout as at
from .network import WIDE, Network, members

_MOST_SETS = 2000
_MOST_TERMS_GROUPED = 64
_KINDS = {"<=": at.AT_MOST, "==": at.EQUAL, "!=": at.UNEQUAL}


class Sums:
    def __init__(self, network: Network) -> None:
        self._network = network
        # For a group: the variable that says how far its total is above the least, and that least.
        self._totals: dict[frozenset[int], tuple[int, int] | None] = {}

    def post(self, linear: Linear) -> None:
        terms, bound = dict(zip(linear.variables, linear.weights, strict=True)), linear.bound
        if linear.relation == "==" and 2 <= len(terms) <= _MOST_TERMS_GROUPED:
            for group in self._groups(terms):
                if total := self._total(group):
                    weight = terms[group[0]]
                    for variable in group:
                        del terms[variable]
                    terms[total[0]] = weight
                    bound -= weight * total[1]
        self._add(terms, _KINDS[linear.relation], bound, linear.guard)

    def _groups(self, terms: dict[int, int]) -> list[list[int]]:
        """Sets of peers with one weight, the largest that a greedy choice finds first."""
        peers = self._network.peers
        by_weight: dict[int, int] = {}
        for variable, weight in terms.items():
            if variable < len(peers) and peers[variable]:
                by_weight[weight] = by_weight.get(weight, 0) | 1 << variable
        groups = []
        for left in by_weight.values():
            while left & (left - 1):
                group, options = [], left
                choices = [v for v in terms if left >> v & 1]
                while choices:
                    _, best = max([((peers[v] & options).bit_count(), v) for v in choices])
                    group.append(best)
                    options &= peers[best]
                    left ^= 1 << best
                    choices = [v for v in choices if options >> v & 1]
                if len(group) == 1:
                    break
                groups.append(group)
        return groups

    def _total(self, group: list[int]) -> tuple[int, int] | None:
        network, key = self._network, frozenset(group)
        if key not in self._totals:
            values = network.values_of(group)
            self._totals[key] = None
            if (least := _least_total(values, len(group))) is not None:
                block, gaps = blocks.sets_by_total(values, len(group))
                picker = network.new_variable(gaps)
                network.add_sharing(at.VALUE_SETS, (*group, picker), block)
                self._totals[key] = (picker, least)
        return self._totals[key]

    def _add(self, terms: dict[int, int], kind: int, bound: int, guard: int | None) -> None:
        network, weights = self._network, list(terms.values())
        if (divisor := math.gcd(*weights)) > 1:
            # Bounds alone would take an age to see that 2x - 2y is never 1.
            if kind != at.AT_MOST and bound % divisor:
                if kind == at.EQUAL:
                    network.add(at.CLAUSE, () if guard is None else (~guard,))
                return
            weights, bound = [weight // divisor for weight in weights], bound // divisor
        if network.values_of(terms) == WIDE:
            ends = (max(1, -network.domains[v][0], network.domains[v][-1]) for v in terms)
            reach = sum(abs(weight) * end for weight, end in zip(weights, ends, strict=True))
        else:
            reach = sum(map(abs, weights)) * at.LARGEST_SMALL
        if reach >= at.NEVER // 2:
            raise Unfinished("a sum could pass 2**61, which is more than `search` can hold")
        bound = max(-reach - 1, min(bound, reach + 1))
        if guard is None:
            network.add(kind, list(terms), (bound, at.NONE, *weights))
        else:
            network.add(kind, (*terms, variable_of(guard)), (bound, guard >= 0, *weights))


@lru_cache(maxsize=256)
def _least_total(values: int, size: int) -> int | None:
    """The least total of `size` different values, if their sets and totals are few enough."""
    digits = members(values)
    least = sum(digits[:size])
    is_narrow = sum(digits[-size:]) - least <= at.LARGEST_SMALL
    return least if is_narrow and 0 < math.comb(len(digits), size) <= _MOST_SETS else None
