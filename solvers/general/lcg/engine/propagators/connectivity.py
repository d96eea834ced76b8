"""The chosen nodes of an undirected graph are joined by present edges between chosen nodes.

A depth-first search from one chosen node goes wherever a path might. A node that it misses cannot
be chosen. A node or an edge that all paths to another chosen node must cross is needed (Tarjan).
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from ..literals import blame, deferred, held, infer, is_false, is_true, position
from ..state import DEAR, NONE, Engine, Propagator

_UNSEEN, _NEAR, _FAR, _BORDER, _BLAMED = range(5)


@dataclass
class Connectivity(Propagator):
    chosen: list[int]  # a literal for each node
    first_arc: list[int]  # for each node, and one more; an edge is an arc each way
    heads: list[int]
    present: list[int]  # a literal for each arc
    # Room to work in, for each node.
    number: list[int]
    low: list[int]
    next_arc: list[int]
    stack: list[int]

    def priority(self) -> int:
        return DEAR

    def literals_watched(self) -> Iterable[int]:
        return {*self.chosen, *(literal ^ 1 for literal in (*self.chosen, *self.present))}

    def propagate(self, s: Engine) -> bool:
        s.work -= len(self.heads)
        root = NONE
        for node in range(len(self.chosen)):
            self.number[node] = 0
            if is_true(s, self.chosen[node]):
                root = node
        if root == NONE:
            return True
        if not _keep_cuts(self, s, root):
            return False
        for node in range(len(self.chosen)):
            if not self.number[node] and not infer(s, self.chosen[node] ^ 1, deferred(s)):
                return False
        return True

    def explain(self, s: Engine) -> None:
        """Blame two chosen nodes, and a wall between them of which no part is spare."""
        s.work -= len(self.heads)
        side = self.number
        for node in range(len(self.chosen)):
            side[node] = _UNSEEN
        near = _best_witness(self, s)
        _flood_near_side(self, s, near)
        far = _best_witness(self, s)
        blame(s, self.chosen[near])
        blame(s, self.chosen[far])
        side[far], self.stack[0], count = _FAR, far, 1
        while count:
            count -= 1
            node = self.stack[count]
            for arc in range(self.first_arc[node], self.first_arc[node + 1]):
                head = self.heads[arc]
                if side[head] == _UNSEEN:
                    side[head], self.stack[count] = _FAR, head
                    count += 1
                elif side[head] == _BORDER:
                    side[head] = _BLAMED
                    blame(s, self.chosen[head] ^ 1)
                elif side[head] == _NEAR:
                    blame(s, self.present[arc] ^ 1)


def _keep_cuts(c: Connectivity, s: Engine, root: int) -> bool:
    """Number the nodes in depth-first order, and infer the needed cut nodes and bridges."""
    number, low, stack = c.number, c.low, c.stack
    number[root] = low[root] = count = 1
    c.next_arc[root], stack[0] = c.first_arc[root], root
    depth, last_chosen = 0, 1
    while True:
        node = stack[depth]
        arc = c.next_arc[node]
        if arc < c.first_arc[node + 1]:
            c.next_arc[node] += 1
            head = c.heads[arc]
            if is_false(s, c.present[arc]):
                continue
            if number[head]:
                if depth == 0 or not _is_way_back(c, stack[depth - 1], arc):
                    low[node] = min(low[node], number[head])
            elif not is_false(s, c.chosen[head]):
                count, depth = count + 1, depth + 1
                number[head] = low[head] = count
                c.next_arc[head], stack[depth] = c.first_arc[head], head
                if is_true(s, c.chosen[head]):
                    last_chosen = count
            continue
        if depth == 0:
            return True
        depth -= 1
        parent = stack[depth]
        low[parent] = min(low[parent], low[node])
        if last_chosen >= number[node] and low[node] >= number[parent]:
            if not infer(s, c.chosen[parent], deferred(s)):
                return False
            is_bridge = low[node] > number[parent]
            if is_bridge and not infer(s, c.present[c.next_arc[parent] - 1], deferred(s)):
                return False


def _is_way_back(c: Connectivity, parent: int, arc: int) -> bool:
    """Whether the arc is the reverse of the one by which the search has just left the parent."""
    return c.heads[arc] == parent and c.present[arc] == c.present[c.next_arc[parent] - 1]


def _best_witness(c: Connectivity, s: Engine) -> int:
    """The unseen chosen node that costs least in a reason: the supposed one, or the earliest."""
    best, best_position = NONE, len(s.trail)
    for node in range(len(c.chosen)):
        literal = c.chosen[node]
        if c.number[node] == _UNSEEN and held(s, literal):
            if literal == s.supposed:
                return node
            if position(s, literal) < best_position:
                best, best_position = node, position(s, literal)
    return best


def _flood_near_side(c: Connectivity, s: Engine, start: int) -> None:
    side = c.number
    side[start], c.stack[0], count = _NEAR, start, 1
    while count:
        count -= 1
        node = c.stack[count]
        for arc in range(c.first_arc[node], c.first_arc[node + 1]):
            head = c.heads[arc]
            if side[head] != _UNSEEN or held(s, c.present[arc] ^ 1):
                continue
            if held(s, c.chosen[head] ^ 1):
                side[head] = _BORDER
            else:
                side[head], c.stack[count] = _NEAR, head
                count += 1
