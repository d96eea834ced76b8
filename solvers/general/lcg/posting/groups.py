"""Posts the sums over groups of equal neighbours."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from .....models.core.constraints import Constraint, Domain, Groups, Rewriter
from .....models.problem import Unfinished
from ..engine.propagators import GroupTotals
from ..engine.state import NONE
from .encoding import Encoding
from .graphs import arcs_of
from .sums import LARGEST

_FEW_NODES = 200
_LARGEST_SPELT = 17  # a larger group gets an encoding that propagates poorly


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
    """Whether a few nodes of a large graph have small sizes, as the numbers of a Nurikabe do.

    A literal for each possible member then makes better nogoods, which repay the time to post them.
    """
    return len(groups.values) > _FEW_NODES and any(
        2 * len(totals) <= len(amounts)
        and all(domains[amount][0] > 0 for amount in amounts)
        and all(domains[total][-1] <= _LARGEST_SPELT for _, total in totals)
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
        room: Any = ([0] * size for _ in range(11))
        out.add(GroupTotals([*map(out.view, amounts)], totals, *arcs[:3], *room))
