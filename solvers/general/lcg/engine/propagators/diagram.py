"""The variables spell a path through a decision diagram. Tables and automata both become one.

The diagram has a layer of edges for each variable, and a *label* for each of its values.
Its nodes are numbered layer by layer, from the root at 0 to the one end.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from ..literals import blame, deferred, fail, held, infer, is_false
from ..state import MEDIUM, NONE, TRUE, Engine, Propagator

_REACHED, _FINISHES = 1, 2


@dataclass
class Diagram(Propagator):
    literals: list[int]  # for each label, that the variable has this value
    first_label: list[int]  # for each layer, and one more
    first_edge: list[int]  # for each node
    labels: list[int]  # for each edge
    heads: list[int]
    node_notes: list[int]
    label_notes: list[int]

    def priority(self) -> int:
        return MEDIUM

    def literals_watched(self) -> Iterable[int]:
        return (literal ^ 1 for literal in self.literals)

    def propagate(self, s: Engine) -> bool:
        """Remove each value that lies on no path from the root to the end."""
        nodes, is_supported, end = self.node_notes, self.label_notes, len(self.first_edge) - 1
        s.work -= end + len(self.literals)
        for node in range(end + 1):
            nodes[node] = 0
        nodes[0] = _REACHED
        for node in range(end):
            if nodes[node]:
                for edge in range(self.first_edge[node], self.first_edge[node + 1]):
                    if not is_false(s, self.literals[self.labels[edge]]):
                        nodes[self.heads[edge]] = _REACHED
                    s.work -= 1
        if not nodes[end]:
            return fail(s, deferred(s))
        for label in range(len(self.literals)):
            is_supported[label] = 0
        nodes[end] = _FINISHES
        for node in range(end - 1, -1, -1):
            if nodes[node]:
                for edge in range(self.first_edge[node], self.first_edge[node + 1]):
                    label = self.labels[edge]
                    finishes = nodes[self.heads[edge]] == _FINISHES
                    if finishes and not is_false(s, self.literals[label]):
                        nodes[node], is_supported[label] = _FINISHES, 1
        for label in range(len(self.literals)):
            if not is_supported[label] and not infer(s, self.literals[label] ^ 1, deferred(s)):
                return False
        return True

    def explain(self, s: Engine) -> None:
        """Walk from the root, and blame only the removed values that would lead to the end."""
        nodes, blockers, end = self.node_notes, self.label_notes, len(self.first_edge) - 1
        s.work -= len(self.heads)
        _find_blockers(self, s)
        nodes[end] = _FINISHES
        for node in range(end - 1, -1, -1):
            nodes[node] = 0
            for edge in range(self.first_edge[node], self.first_edge[node + 1]):
                if nodes[self.heads[edge]] == _FINISHES and blockers[self.labels[edge]] == NONE:
                    nodes[node] = _FINISHES
                    break
        nodes[0] = _REACHED
        for node in range(end):
            if nodes[node] == _REACHED:
                for edge in range(self.first_edge[node], self.first_edge[node + 1]):
                    label, head = self.labels[edge], self.heads[edge]
                    if nodes[head] == _FINISHES:
                        blame(s, blockers[label])
                        blockers[label] = TRUE
                    elif blockers[label] != TRUE:
                        nodes[head] = _REACHED


def _find_blockers(c: Diagram, s: Engine) -> None:
    """Note for each label the literal that removes it: NONE if none does, TRUE if that is free."""
    for layer in range(len(c.first_label) - 1):
        start, stop, is_supposed = c.first_label[layer], c.first_label[layer + 1], False
        for label in range(start, stop):
            is_supposed = is_supposed or c.literals[label] == s.supposed
        for label in range(start, stop):
            removal = c.literals[label] ^ 1
            if is_supposed and c.literals[label] != s.supposed:
                c.label_notes[label] = TRUE
            elif not held(s, removal):
                c.label_notes[label] = NONE
            else:
                c.label_notes[label] = removal if s.level_of[removal >> 1] else TRUE
