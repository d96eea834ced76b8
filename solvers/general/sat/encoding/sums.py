"""Linear constraints.

Terms are added two at a time in the order encoding, which propagates bounds, for as long as that
is cheap. Whatever is left goes through binary adders, which take numbers of any size.
"""

from __future__ import annotations

import heapq
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, count

from .....models.core.constraints import Relation
from . import binary
from .cnf import FALSE, TRUE, Cnf
from .integers import Binary, Integer, Unary
from .ladder import ZERO, Ladder

_CLAUSES_FOR_A_SUM = 200_000
_MOST_PAIRS = 4096  # of values in one addition
_MOST_VALUES_PAIRED = 32


@dataclass
class Sum:
    """Requires that a sum stand in `relation` to `bound`, unless `guard` is false.

    With `keeps_counts`, the terms determine every new Boolean.
    """

    cnf: Cnf
    relation: Relation
    bound: int
    guard: int = TRUE
    keeps_counts: bool = False

    def post(self, terms: Iterable[tuple[int, Integer]]) -> None:
        unary, bits = list[tuple[int, Unary]](), list[tuple[int, int]]()
        for weight, integer in terms:
            if isinstance(integer, Binary):
                step = weight * integer.values.step
                self.bound -= weight * integer.values[0] + min(step, 0) * (
                    2 ** len(integer.bits) - 1
                )
                bits += [
                    (abs(step) << n, b if step > 0 else -b) for n, b in enumerate(integer.bits)
                ]
            elif len(integer.values) == 1:
                self.bound -= weight * integer.values[0]
            else:
                unary.append((weight, integer))
        if not bits and self._post_by_value(unary):
            return
        ladders = [integer.ladder.times(weight) for weight, integer in unary]
        if not bits and self._post_as_count(ladders):
            return
        ladders = self._merged(ladders, sum(weight for weight, _ in bits))
        if bits or len(ladders) > 2:
            self._post_in_binary(ladders, bits)
        else:
            self._post_pair(*[*ladders, ZERO, ZERO][:2])

    def _post_by_value(self, terms: Sequence[tuple[int, Unary]]) -> bool:
        """An equation on one or two small variables pairs their values, so holes propagate too."""
        sizes = [len(integer.values) for _, integer in terms]
        if self.relation == "<=" or len(terms) not in (1, 2) or max(sizes) > _MOST_VALUES_PAIRED:
            return False
        sides = [{w * value: literal for value, literal in x.direct.items()} for w, x in terms]
        first, second = [*sides, {0: TRUE}][:2]
        both_ways = [(first, second), (second, first)]
        for one, other in both_ways if self.relation == "==" else both_ways[:1]:
            for value, literal in one.items():
                partner = other.get(self.bound - value, FALSE)
                self._clause(-literal, partner if self.relation == "==" else -partner)
        return True

    def _post_as_count(self, ladders: Sequence[Ladder]) -> bool:
        """A count of literals needs no partial sums if it is short, or is near none or all."""
        steps = {
            each.values[1] - each.values[0] if len(each.values) == 2 else 0 for each in ladders
        }
        if self.relation == "!=" or len(steps) != 1 or not (step := steps.pop()):
            return False
        room = self.bound - sum(each.values[0] for each in ladders)
        literals = [each.rungs[1] for each in ladders]
        limits = [(literals, room // step)]
        if self.relation == "==":
            limits.append(([-literal for literal in literals], len(literals) + -room // step))
        size = len(literals)
        if not all(_is_few(size, most) or (most, self.guard) == (1, TRUE) for _, most in limits):
            return False
        for rivals, most in limits:
            if _is_few(size, most):
                for chosen in combinations(rivals, min(max(most + 1, 0), size + 1)):
                    self._clause(*[-literal for literal in chosen])
            else:
                self.cnf.at_most_one(rivals)
        return True

    def _merged(self, ladders: list[Ladder], widest_rest: int) -> list[Ladder]:
        """Fewer ladders whose sum is on the same side of the bound: two, if that is cheap."""
        ladders.sort(key=lambda each: (len(each.values), each.values[0] - each.values[-1]))
        low = sum(each.values[0] for each in ladders)
        high = sum(each.values[-1] for each in ladders) + widest_rest
        in_a_row = _suits_a_row(ladders, min(self.bound - low, high - self.bound) + 2)
        # A tree of n terms whose partial sums have up to s values takes about 4 n s clauses.
        most_pairs = min((_CLAUSES_FOR_A_SUM // (4 * len(ladders) + 1)) ** 2, _MOST_PAIRS)
        ages = count()
        heap = [(len(each.values), next(ages), each) for each in ladders]
        while len(heap) > 2:
            a, b = heap[0][2], min(heap[1:3])[2]
            if not in_a_row and len(a.values) * len(b.values) > most_pairs:
                break
            heapq.heappop(heap)
            low, high = low - a.values[0] - b.values[0], high - a.values[-1] - b.values[-1]
            both = self._added(a, b, self.bound - high, self.bound - low)
            low, high = low + both.values[0], high + both.values[-1]
            heapq.heapreplace(heap, (0 if in_a_row else len(both.values), next(ages), both))
        return [each for _, _, each in heap]

    def _added(self, a: Ladder, b: Ladder, low: int, high: int) -> Ladder:
        """Their sum. Only from `low` to `high` can the other terms still bring it to the bound.

        The values beyond either end are forbidden, if they must break the constraint, or else
        count as one.
        """
        floor, ceiling = low if self.relation == "<=" else low - 1, high + 1
        sums = {min(max(x + y, floor), ceiling) for x in a.values for y in b.values}
        if self.guard == TRUE and self.relation != "!=":
            sums -= {low - 1, high + 1}
        if not (values := sorted(sums)):
            self.cnf.clause()
            return ZERO
        both, clause = Ladder.new(self.cnf, values), self.cnf.clause
        is_exact = self.keeps_counts or self.relation != "<="
        for x, at_x, over_x in a.steps():
            for y, at_y, over_y in b.steps():
                reached = min(max(x + y, floor), ceiling)
                clause(-at_x, -at_y, both.at_least(reached))
                if is_exact:
                    clause(over_x, over_y, -both.at_least(reached + 1))
        return both

    def _post_pair(self, a: Ladder, b: Ladder) -> None:
        a, b = sorted((a, b), key=lambda each: len(each.values))
        for x, at_x, over_x in a.steps():
            at_y, over_y = b.at_least(self.bound - x), b.at_least(self.bound - x + 1)
            if self.relation == "!=":
                if at_y != over_y:
                    self._clause(-at_x, over_x, -at_y, over_y)
                continue
            self._clause(-at_x, -over_y)
            if self.relation == "==":
                self._clause(over_x, at_y)

    def _post_in_binary(self, ladders: list[Ladder], terms: list[tuple[int, int]]) -> None:
        cnf, bound = self.cnf, self.bound - sum(each.values[0] for each in ladders)
        bits = binary.total(cnf, [*terms, *(t for each in ladders for t in each.in_binary(cnf))])
        if self.relation == "<=":
            self._clause(-binary.at_least(cnf, bits, bound + 1))
        else:
            is_equal = binary.equals(cnf, bits, bound)
            self._clause(is_equal if self.relation == "==" else -is_equal)

    def _clause(self, *literals: int) -> None:
        self.cnf.clause(-self.guard, *literals)


def _is_few(size: int, most: int) -> bool:
    """Whether "at most so many" is cheapest as a clause for each way to have one too many."""
    return most <= 0 or most >= size - 1 or size <= 6


def _suits_a_row(ladders: Sequence[Ladder], width: int) -> bool:
    """Whether to add the terms one by one to a running total, which has at most `width` values.

    A balanced tree is smaller for terms of one size, but for others it soon has too many pairs.
    """
    if len({each.values[-1] - each.values[0] for each in ladders}) <= 1:
        return False
    values, span, pairs = 1, 0, 0
    for each in ladders[:-1]:
        pairs += values * len(each.values)
        span += each.values[-1] - each.values[0]
        values = min(values * len(each.values), span + 1, max(width, 1))
    return pairs <= _CLAUSES_FOR_A_SUM // 2
