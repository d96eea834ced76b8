"""No cycle of present edges leaves out a visited node.

Clauses give a visited node two edges, and any other none. With those, the edges form one loop.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from ..literals import because, infer, is_false, is_true, new_reason
from ..state import MEDIUM, NONE, Engine, Propagator


@dataclass
class SingleCycle(Propagator):
    visited: list[int]  # a literal for each node
    first_arc: list[int]  # for each node, and one more; an edge is an arc each way
    heads: list[int]
    present: list[int]  # a literal for each arc
    reverse: list[int]  # for each arc
    # Room to work in, for each node.
    path_of: list[int]
    arcs: list[int]

    def priority(self) -> int:
        return MEDIUM

    def literals_watched(self) -> Iterable[int]:
        return {*self.visited, *self.present}

    def propagate(self, s: Engine) -> bool:
        s.work -= len(self.heads)
        for node in range(len(self.visited)):
            self.path_of[node] = NONE
        known = len(s.trail)
        for node in range(len(self.visited)):
            if self.path_of[node] == NONE and is_true(s, self.visited[node]):
                if not _check_path(self, s, node):
                    return False
                if len(s.trail) > known:  # the clauses must catch up, or a node may have 3 edges
                    break
        return True


def _check_path(c: SingleCycle, s: Engine, node: int) -> bool:
    """Follow the edges both ways from the node, and see to it that they do not close too soon."""
    c.path_of[node] = node
    length, end, start = 0, node, node
    for _ in range(2):
        start, end = end, node
        arc = _onward(c, s, end, node)
        while arc != NONE:
            c.arcs[length], end = arc, c.heads[arc]
            c.path_of[end] = node
            length += 1
            arc = _onward(c, s, end, node)
    for closing in range(c.first_arc[end], c.first_arc[end + 1]):
        if c.heads[closing] == start and not is_false(s, c.present[closing]):
            is_on_path = length == 1 and c.arcs[0] in (closing, c.reverse[closing])
            if not is_on_path and not _forbid_closing(c, s, node, length, c.present[closing]):
                return False
    return True


def _onward(c: SingleCycle, s: Engine, node: int, path: int) -> int:
    for arc in range(c.first_arc[node], c.first_arc[node + 1]):
        if is_true(s, c.present[arc]) and c.path_of[c.heads[arc]] != path:
            return arc
    return NONE


def _forbid_closing(c: SingleCycle, s: Engine, path: int, length: int, closing: int) -> bool:
    """The edge that closes the path and a visit to a node off the path exclude each other."""
    witness = NONE
    for node in range(len(c.visited)):
        literal = c.visited[node]
        if c.path_of[node] == path or not is_true(s, literal):
            continue
        if witness == NONE or s.position_of[literal >> 1] < s.position_of[witness >> 1]:
            witness = literal
    if witness == NONE:
        return True
    reason = new_reason(s)
    because(s, reason, witness)
    for step in range(length):
        because(s, reason, c.present[c.arcs[step]])
    return infer(s, closing ^ 1, reason)
