"""Present arcs lead from every visited node of a directed graph to every other.

This one searches along the arcs from one visited node, and a node that it misses cannot be visited.
A second one, on the reversed arcs, finds the nodes that have no way back.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from ..literals import blame, deferred, held, infer, is_false, is_true, position
from ..state import DEAR, NONE, Engine, Propagator


@dataclass
class Reachability(Propagator):
    """Clauses must see to it that both ends of a present arc are visited."""

    visited: list[int]  # a literal for each node
    # The arcs out of each node, and those into it: where they start, their far ends and literals.
    first_exit: list[int]
    heads: list[int]
    exits: list[int]
    first_entry: list[int]
    tails: list[int]
    entries: list[int]
    # Room to work in, for each node.
    is_seen: list[int]
    found: list[int]
    missed: int = 0  # the node of the latest conflict

    def priority(self) -> int:
        return DEAR

    def literals_watched(self) -> Iterable[int]:
        return {*self.visited, *(literal ^ 1 for literal in self.exits)}

    def propagate(self, s: Engine) -> bool:
        s.work -= len(self.heads)
        root = _first_visited(self, s)
        if root == NONE:
            return True
        self.is_seen[root], self.found[0], count, place = 1, root, 1, 0
        while place < count:
            node = self.found[place]
            place += 1
            for arc in range(self.first_exit[node], self.first_exit[node + 1]):
                head = self.heads[arc]
                if not self.is_seen[head] and not is_false(s, self.exits[arc]):
                    self.is_seen[head], self.found[count] = 1, head
                    count += 1
        for node in range(len(self.visited)):
            if not self.is_seen[node] and not infer(s, self.visited[node] ^ 1, deferred(s)):
                self.missed = node
                return False
        return True

    def explain(self, s: Engine) -> None:
        """Blame the root, and the absent arcs into all that could still lead to the node."""
        root = _first_visited(self, s)
        blame(s, self.visited[root])
        for step in range(len(self.visited)):
            node = (self.missed + step) % len(self.visited)
            if self.visited[node] == s.supposed:
                count = _flood_backwards(self, s, node)
                if not self.is_seen[root]:
                    _blame_entries(self, s, count)
                    return
                _first_visited(self, s)  # another node has this literal too, so start afresh


def _first_visited(c: Reachability, s: Engine) -> int:
    """The node that has been visited for longest, or NONE. It leaves every node unseen."""
    root = NONE
    for node in range(len(c.visited)):
        c.is_seen[node] = 0
        literal = c.visited[node]
        if is_true(s, literal) and (
            root == NONE or position(s, literal) < position(s, c.visited[root])
        ):
            root = node
    return root


def _flood_backwards(c: Reachability, s: Engine, start: int) -> int:
    c.is_seen[start], c.found[0], count, place = 1, start, 1, 0
    while place < count:
        node = c.found[place]
        place += 1
        for arc in range(c.first_entry[node], c.first_entry[node + 1]):
            tail = c.tails[arc]
            if not c.is_seen[tail] and not held(s, c.entries[arc] ^ 1):
                c.is_seen[tail], c.found[count] = 1, tail
                count += 1
    s.work -= count + len(c.visited) // 4
    return count


def _blame_entries(c: Reachability, s: Engine, count: int) -> None:
    for place in range(count):
        node = c.found[place]
        for arc in range(c.first_entry[node], c.first_entry[node + 1]):
            if not c.is_seen[c.tails[arc]]:
                blame(s, c.entries[arc] ^ 1)
