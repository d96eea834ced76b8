"""Somebody on foot in a maze, who knows the rules and can step forward and back."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable

from ...models.core.dfa import DEAD
from ...models.maze.puzzle import Maze


class Walker:
    """The path so far is `nodes` and `edges`; it keeps every rule that a part of a path can."""

    def __init__(self, maze: Maze) -> None:
        self.maze, self._graph, self._terms = maze, maze.graph, maze.terms
        self.nodes = [maze.start_node]
        self.edges: list[int] = []
        self.cost = 0
        self._states = [0]
        self._visits = Counter(self.nodes)
        self._crossings = Counter[int]()
        self._keys = defaultdict[int, list[int]](list)
        for key, door in self._terms.locks:
            self._keys[door].append(key)
        self._marks = sorted(self._terms.marks)

    def can_start(self) -> bool:
        return self.nodes[0] not in self.maze.blocked_nodes and self.nodes[0] not in self._keys

    def exits(self) -> list[int]:
        """The edges that the rules let it cross next, whether or not they lead to a wolf."""
        here = self.nodes[-1]
        if here in self.maze.goal_nodes or len(self.edges) == self._terms.max_length:
            return []
        return [edge for edge in self._graph.exits[here] if self._may_cross(edge)]

    def open_exits(self) -> list[int]:
        return [edge for edge in self.exits() if self.beyond(edge) not in self.maze.blocked_nodes]

    def beyond(self, edge: int) -> int:
        return self._graph.across(edge, self.nodes[-1])

    def forward(self, edge: int) -> None:
        self._states.append(self._terms.automaton.step(self._states[-1], self._graph.types[edge]))
        self.nodes.append(self.beyond(edge))
        self.edges.append(edge)
        self._visits[self.nodes[-1]] += 1
        self._crossings[edge] += 1
        self.cost += self._graph.weights[edge]

    def back(self) -> None:
        edge = self.edges.pop()
        self._states.pop()
        self._visits[self.nodes.pop()] -= 1
        self._crossings[edge] -= 1
        self.cost -= self._graph.weights[edge]

    def has_solved(self) -> bool:
        return (
            self.nodes[-1] in self.maze.goal_nodes
            and self._states[-1] in self._terms.automaton.accepting
            and len(self.edges) >= self._terms.min_length
            and all(self._visits[node] for node in self._terms.waypoints)
            and not self.maze.broken_user_rule(self.nodes, self.edges)
        )

    def situation(self) -> Hashable:
        """All that the built-in rules remember of a walk: equal situations have equal futures."""
        length = len(self.edges)
        if self._terms.max_length is None:
            length = min(length, self._terms.min_length)
        met = tuple(self._visits[node] > 0 for node in self._marks)
        return self.nodes[-1], self._states[-1], length, met

    def _may_cross(self, edge: int) -> bool:
        there, terms = self.beyond(edge), self._terms
        if terms.path == "simple" and self._visits[there]:
            return False
        if terms.path == "trail" and self._crossings[edge]:
            return False
        if there in self._keys and not all(self._visits[key] for key in self._keys[there]):
            return False
        return terms.automaton.step(self._states[-1], self._graph.types[edge]) != DEAD
