"""Posts the sums over groups of equal neighbours."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from .....models.core.constraints import Constraint, Domain, Groups, Rewriter
from .....models.problem import Unfinished
from ..engine.propagators import GroupTotals
from ..engine.state import NONE
from .encoding import Encoding
from .graphs import arcs_of
from .sums import LARGEST


@dataclass(frozen=True)
class Spelt(Constraint):
    """Stands for a `Groups` that is to be rewritten, although `lcg` could take it whole."""

    groups: Groups

    @property
    def scope(self) -> Sequence[int]:
        return self.groups.scope

    def holds(self, values: Sequence[int]) -> bool:
        return self.groups.holds(values)

    def rewrite(self, out: Rewriter) -> None:
        self.groups.rewrite(out)


def is_better_spelt(groups: Groups, domains: Sequence[Domain]) -> bool:
    """Whether only a few nodes have sizes. Literals for their members then make better nogoods."""
    return any(
        2 * len(totals) <= len(amounts) and all(domains[amount][0] > 0 for amount in amounts)
        for amounts, totals in groups.measures
    )


def has_negative_amounts(groups: Groups, domains: Sequence[Domain]) -> bool:
    return any(domains[amount][0] < 0 for amounts, _ in groups.measures for amount in amounts)


def post_groups(out: Encoding, groups: Groups) -> None:
    size = len(groups.values)
    arcs = arcs_of(size, ((a, b, out.literal(link)) for a, b, link in groups.links))
    for amounts, asked in groups.measures:
        if sum(out.domains[amount][-1] for amount in amounts) >= LARGEST:
            raise Unfinished("a sum could pass 2**61, which is more than `lcg` can hold")
        totals = [NONE] * size
        for node, variable in asked:
            totals[node] = out.view(variable)
            out.clause((out.at_least(variable, 0),))
        room = ([0] * size for _ in range(9))
        out.add(GroupTotals([*map(out.view, amounts)], totals, *arcs[:3], *room))
