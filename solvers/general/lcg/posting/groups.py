"""Posts the sums over groups of equal neighbours."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .....models.core.constraints import Domain, Groups
from .....models.problem import Unfinished
from ..engine.propagators import GroupTotals
from ..engine.state import NONE
from .encoding import Encoding
from .graphs import arcs_of
from .sums import LARGEST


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
