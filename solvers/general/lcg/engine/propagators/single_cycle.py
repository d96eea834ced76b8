"""No cycle of present edges leaves out a visited node.

Clauses give a visited node two edges, and any other none. With those, the edges form one loop.
Only a path that has just grown needs a look.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from ..literals import because, infer, is_false, is_true, new_reason, position
from ..queue import changes
from ..state import MEDIUM, NONE, Engine, Propagator


@dataclass
class SingleCycle(Propagator):
    visited: list[int]  # a literal for each node
    first_arc: list[int]  # for each node, and one more; an edge is an arc each way
    heads: list[int]
    present: list[int]  # a literal for each arc
    reverse: list[int]  # for each arc
    # The paths are numbered as they are followed. Each node has the last that it was on.
    path_of: list[int]
    arcs: list[int]  # those of the latest path
    path: int = 0

    tracks_changes = True

    def priority(self) -> int:
        return MEDIUM

    def literals_watched(self) -> Iterable[int]:
        return self.present

    def propagate(self, s: Engine) -> bool:
        earlier = self.path
        for arc in changes(s):
            node = self.heads[arc]
            if self.path_of[node] <= earlier and not _check_path(self, s, node):
                return False
        return True


def _check_path(c: SingleCycle, s: Engine, node: int) -> bool:
    """Follow the edges both ways from the node, and see to it that they do not close too soon."""
    c.path += 1
    c.path_of[node] = c.path
    length, end, start = 0, node, node
    for _ in range(2):
        start, end = end, node
        arc = _onward(c, s, end)
        while arc != NONE:
            c.arcs[length], end = arc, c.heads[arc]
            c.path_of[end] = c.path
            length += 1
            arc = _onward(c, s, end)
    s.work -= length
    for closing in range(c.first_arc[end], c.first_arc[end + 1]):
        if c.heads[closing] == start and not is_false(s, c.present[closing]):
            is_on_path = length == 1 and c.arcs[0] in (closing, c.reverse[closing])
            if not is_on_path and not _forbid_closing(c, s, length, c.present[closing]):
                return False
    return True


def _onward(c: SingleCycle, s: Engine, node: int) -> int:
    for arc in range(c.first_arc[node], c.first_arc[node + 1]):
        if is_true(s, c.present[arc]) and c.path_of[c.heads[arc]] != c.path:
            return arc
    return NONE


def _forbid_closing(c: SingleCycle, s: Engine, length: int, closing: int) -> bool:
    """The edge that closes the path and a visit to a node off the path exclude each other."""
    witness = _earliest_visit_elsewhere(c, s)
    if witness != NONE:
        return infer(s, closing ^ 1, _because_path(c, s, length, witness))
    if is_true(s, closing):
        reason = _because_path(c, s, length, closing)
        for node in range(len(c.visited)):
            if c.path_of[node] != c.path and not infer(s, c.visited[node] ^ 1, reason):
                return False
    return True


def _earliest_visit_elsewhere(c: SingleCycle, s: Engine) -> int:
    s.work -= len(c.visited) // 4
    witness = NONE
    for node in range(len(c.visited)):
        literal = c.visited[node]
        if is_true(s, literal) and c.path_of[node] != c.path:
            is_earlier = witness == NONE or position(s, literal) < position(s, witness)
            witness = literal if is_earlier else witness
    return witness


def _because_path(c: SingleCycle, s: Engine, length: int, literal: int) -> int:
    reason = new_reason(s)
    because(s, reason, literal)
    for step in range(length):
        because(s, reason, c.present[c.arcs[step]])
    return reason
