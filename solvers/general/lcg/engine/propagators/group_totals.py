"""Each total is the sum of the amounts, none negative, over its node's component of true links.

The true links join nodes into *cores*. A total is at least its core's sum, and at most the sum over
all that the core can still reach. So a core that needs more takes its only way out, and a link is
cut if it would make a core too large.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from ..integers import because_max, because_min, get_max, get_min, set_max, set_min
from ..literals import because, infer, is_false, is_open, is_true, new_reason
from ..state import DEAR, NONE, TRUE, Engine, Propagator


@dataclass
class GroupTotals(Propagator):
    amounts: list[int]  # a view for each node
    totals: list[int]  # a view for each node, or NONE
    first_arc: list[int]  # for each node, and one more; a link is an arc each way
    heads: list[int]
    links: list[int]  # a literal for each arc
    # For each node: where its core starts in `members`, and the link by which it joined.
    core_of: list[int]
    joined_by: list[int]
    members: list[int]
    # For each core: where it stops in `members`, its least sum, and two of its totals or NONE:
    # the one with the highest lower bound, and the one with the lowest upper bound.
    stop: list[int]
    least: list[int]
    floor: list[int]
    ceiling: list[int]
    # The nodes that one core reaches, and for each node the last core to reach it.
    reached: list[int]
    reached_from: list[int]

    def priority(self) -> int:
        return DEAR

    def literals_watched(self) -> Iterable[int]:
        return {*self.links, *(link ^ 1 for link in self.links)}

    def views_watched(self) -> Iterable[int]:
        return {x ^ side for x in (*self.amounts, *self.totals) if x != NONE for side in range(2)}

    def propagate(self, s: Engine) -> bool:
        s.work -= 4 * len(self.heads)
        _find_cores(self, s)
        core, known = 0, len(s.trail)
        # After an inference the cores may be out of date, and cheaper propagators have work to do.
        while core < len(self.members) and len(s.trail) == known:
            has_total = self.floor[core] != NONE
            if has_total and not (_limit_growth(self, s, core) and _find_room(self, s, core)):
                return False
            core = self.stop[core]
        return True


def _find_cores(c: GroupTotals, s: Engine) -> None:
    for node in range(len(c.members)):
        c.core_of[node] = c.reached_from[node] = NONE
    count = 0
    for seed in range(len(c.members)):
        if c.core_of[seed] != NONE:
            continue
        core = place = count
        c.members[count], c.core_of[seed], c.joined_by[seed] = seed, core, TRUE
        count += 1
        least, floor, ceiling = 0, NONE, NONE
        while place < count:
            node = c.members[place]
            place += 1
            least, total = least + get_min(s, c.amounts[node]), c.totals[node]
            if total != NONE and (floor == NONE or get_min(s, total) > get_min(s, floor)):
                floor = total
            if total != NONE and (ceiling == NONE or get_max(s, total) < get_max(s, ceiling)):
                ceiling = total
            for arc in range(c.first_arc[node], c.first_arc[node + 1]):
                head = c.heads[arc]
                if c.core_of[head] == NONE and is_true(s, c.links[arc]):
                    c.members[count], c.core_of[head], c.joined_by[head] = head, core, c.links[arc]
                    count += 1
        c.stop[core], c.least[core], c.floor[core], c.ceiling[core] = count, least, floor, ceiling


def _limit_growth(c: GroupTotals, s: Engine, core: int) -> bool:
    """Raise the core's totals to its sum, and cut the links to cores that would not fit."""
    most, reason = get_max(s, c.ceiling[core]), NONE
    for place in range(core, c.stop[core]):
        node = c.members[place]
        if c.totals[node] != NONE and get_min(s, c.totals[node]) < c.least[core]:
            if reason == NONE:
                reason = _because_core(c, s, new_reason(s), core, True)
            if not set_min(s, c.totals[node], c.least[core], reason):
                return False
        for arc in range(c.first_arc[node], c.first_arc[node + 1]):
            other = c.core_of[c.heads[arc]]
            if other != core and c.least[core] + c.least[other] > most and is_open(s, c.links[arc]):
                too_large = _because_core(c, s, new_reason(s), core, True)
                _because_core(c, s, too_large, other, True)
                because_max(s, too_large, c.ceiling[core], c.least[core] + c.least[other] - 1)
                infer(s, c.links[arc] ^ 1, too_large)
    return True


def _find_room(c: GroupTotals, s: Engine, core: int) -> bool:
    """Flood outwards until there is enough for the core's totals; if that fails, lower them."""
    needed, size = get_min(s, c.floor[core]), c.stop[core] - core
    room = 0
    for count in range(size):
        node = c.members[core + count]
        c.reached[count], c.reached_from[node] = node, core
        room += get_max(s, c.amounts[node])
    count, place, own, exits, way_out = size, 0, room, 0, NONE
    while place < count and (place < size or room < needed):
        node = c.reached[place]
        for arc in range(c.first_arc[node], c.first_arc[node + 1]):
            head = c.heads[arc]
            if (
                c.core_of[head] == core
                or is_false(s, c.links[arc])
                or _is_small(c, s, head, needed)
            ):
                continue
            if place < size:
                exits, way_out = exits + 1, arc
            if c.reached_from[head] != core:
                c.reached[count], c.reached_from[head] = head, core
                count, room = count + 1, room + get_max(s, c.amounts[head])
        place += 1
    s.work -= count
    if room < needed:
        return set_max(s, c.floor[core], room, _because_walled_in(c, s, core, count, NONE))
    if exits == 1 and own < needed:
        for place in range(size, count):
            c.reached_from[c.reached[place]] = NONE
        reason = _because_walled_in(c, s, core, size, way_out)
        because_min(s, reason, c.floor[core], own + 1)
        return infer(s, c.links[way_out], reason)
    reason = NONE
    for place in range(size if exits == 0 else 0):
        total = c.totals[c.reached[place]]
        if total != NONE and get_max(s, total) > own:
            if reason == NONE:
                reason = _because_walled_in(c, s, core, size, NONE)
            if not set_max(s, total, own, reason):
                return False
    return True


def _is_small(c: GroupTotals, s: Engine, node: int, needed: int) -> bool:
    return c.totals[node] != NONE and get_max(s, c.totals[node]) < needed


def _because_core(c: GroupTotals, s: Engine, reason: int, core: int, with_amounts: bool) -> int:
    for place in range(core, c.stop[core]):
        node = c.members[place]
        because(s, reason, c.joined_by[node])
        if with_amounts:
            because_min(s, reason, c.amounts[node], get_min(s, c.amounts[node]))
    return reason


def _because_walled_in(c: GroupTotals, s: Engine, core: int, count: int, way_out: int) -> int:
    """Why the group leaves the first nodes reached by one arc at most, and what they can add."""
    reason, needed, highest = new_reason(s), get_min(s, c.floor[core]), NONE
    for place in range(count):
        node = c.reached[place]
        because_max(s, reason, c.amounts[node], get_max(s, c.amounts[node]))
        for arc in range(c.first_arc[node], c.first_arc[node + 1]):
            head = c.heads[arc]
            if c.reached_from[head] == core or arc == way_out:
                continue
            if is_false(s, c.links[arc]):
                because(s, reason, c.links[arc] ^ 1)
            else:
                highest = max(highest, because_max(s, reason, c.totals[head], needed - 1))
    if highest != NONE:
        because_min(s, reason, c.floor[core], highest + 1)
    if highest != NONE or way_out != NONE:
        _because_core(c, s, reason, core, False)
    return reason
