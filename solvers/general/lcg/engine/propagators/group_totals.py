"""Each total is the sum of the amounts, none negative, over its node's component of true links.

The true links join nodes into *cores*. A total is at least its core's sum, and at most the sum over
all that the core can still reach. So a core that needs more takes its only way out, and a link is
cut if it would make a core too large. Only the cores near a change are looked at.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from ..integers import because_max, because_min, get_max, get_min, set_max, set_min
from ..literals import because, infer, is_false, is_open, is_true, new_reason
from ..queue import changes
from ..state import DEAR, NONE, TRUE, Engine, Propagator


@dataclass
class GroupTotals(Propagator):
    amounts: list[int]  # a view for each node
    totals: list[int]  # a view for each node, or NONE
    first_arc: list[int]  # for each node, and one more; a link is an arc each way
    heads: list[int]
    links: list[int]  # a literal for each arc
    # For each node that this call has met: where its core starts in `members`, or else NONE; and
    # the link by which it joined.
    core_of: list[int]
    joined_by: list[int]
    members: list[int]
    # For each core: where it stops in `members`, its least sum, whether it has been checked, and
    # two of its totals or NONE: that with the highest lower bound, and the lowest upper bound.
    stop: list[int]
    least: list[int]
    is_checked: list[int]
    floor: list[int]
    ceiling: list[int]
    # The nodes that the latest flood reaches. For each node, the number of the last flood to reach
    # it, and a node of the core that this came from.
    reached: list[int]
    flood_of: list[int]
    flooded_from: list[int]
    flood: int = 0
    met: int = NONE  # how many `members` there are; NONE until the first call

    tracks_changes = True

    def priority(self) -> int:
        return DEAR

    def literals_watched(self) -> Iterable[int]:
        return [link ^ side for link in self.links for side in range(2)]

    def views_watched(self) -> Iterable[int]:
        pairs = zip(self.amounts, self.totals, strict=True)
        return [x ^ side for a, t in pairs for x in (a, a if t == NONE else t) for side in range(2)]

    def propagate(self, s: Engine) -> bool:
        """Check the core of each node that has changed, and the last core to need room there."""
        is_first_call, arc_watches = self.met == NONE, 2 * len(self.links)
        for place in range(len(self.members) if is_first_call else self.met):
            self.core_of[place if is_first_call else self.members[place]] = NONE
        self.met = 0
        for node in range(len(self.members) if is_first_call else 0):
            if not _check_core(self, s, node):
                return False
        for watch in changes(s):
            node = self.heads[watch >> 1] if watch < arc_watches else (watch - arc_watches) >> 2
            if not (_check_core(self, s, node) and _check_core(self, s, self.flooded_from[node])):
                return False
        return True


def _check_core(c: GroupTotals, s: Engine, node: int) -> bool:
    core = _core_at(c, s, node)
    if c.is_checked[core]:
        return True
    c.is_checked[core] = 1
    has_total = c.floor[core] != NONE
    return _limit_growth(c, s, core) and (not has_total or _find_room(c, s, core))


def _core_at(c: GroupTotals, s: Engine, seed: int) -> int:
    if c.core_of[seed] != NONE:
        return c.core_of[seed]
    core = place = c.met
    c.members[core], c.core_of[seed], c.joined_by[seed] = seed, core, TRUE
    count, least, floor, ceiling = core + 1, 0, NONE, NONE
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
    c.met, c.is_checked[core] = count, 0
    s.work -= 8 * (count - core)
    return core


def _limit_growth(c: GroupTotals, s: Engine, core: int) -> bool:
    """Raise the core's totals to its sum, and cut the links to cores that would not fit."""
    reason = NONE
    for place in range(core, c.stop[core]):
        node = c.members[place]
        if c.totals[node] != NONE and get_min(s, c.totals[node]) < c.least[core]:
            if reason == NONE:
                reason = _because_core(c, s, new_reason(s), core, True)
            if not set_min(s, c.totals[node], c.least[core], reason):
                return False
        for arc in range(c.first_arc[node], c.first_arc[node + 1]):
            if is_open(s, c.links[arc]):
                other = _core_at(c, s, c.heads[arc])
                _cut_if_too_large(c, s, core, other, c.links[arc])
                _cut_if_too_large(c, s, other, core, c.links[arc])
    return True


def _cut_if_too_large(c: GroupTotals, s: Engine, core: int, other: int, link: int) -> None:
    together, ceiling = c.least[core] + c.least[other], c.ceiling[core]
    if other != core and ceiling != NONE and together > get_max(s, ceiling) and is_open(s, link):
        reason = _because_core(c, s, new_reason(s), core, True)
        _because_core(c, s, reason, other, True)
        because_max(s, reason, ceiling, together - 1)
        infer(s, link ^ 1, reason)


def _find_room(c: GroupTotals, s: Engine, core: int) -> bool:
    """Flood outwards until there is enough for the core's totals; if that fails, lower them."""
    needed, size = get_min(s, c.floor[core]), c.stop[core] - core
    room, c.flood = 0, c.flood + 1
    for count in range(size):
        node = c.members[core + count]
        c.reached[count], c.flood_of[node] = node, c.flood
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
            if c.flood_of[head] != c.flood:
                c.reached[count], c.flood_of[head] = head, c.flood
                c.flooded_from[head] = c.members[core]
                count, room = count + 1, room + get_max(s, c.amounts[head])
        place += 1
    s.work -= count
    if room < needed:
        return set_max(s, c.floor[core], room, _because_walled_in(c, s, core, count, NONE))
    if exits == 1 and own < needed:
        for place in range(size, count):
            c.flood_of[c.reached[place]] = NONE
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
            if c.flood_of[head] == c.flood or arc == way_out:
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
