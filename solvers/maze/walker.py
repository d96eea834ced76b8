"""Somebody on foot in a maze, who knows the rules and can step forward and back."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable

from ...models.maze.puzzle import Maze
from ...models.maze.verify import keeps_own_rules
from .rulebook import Rulebook, ways_out


class Walker:
    """The path so far is `nodes` and `edges`; it keeps every rule that a part of a path can."""

    def __init__(self, maze: Maze) -> None:
        self.maze, self.rules, self._graph = maze, Rulebook(maze), maze.graph
        self.nodes = [maze.start_node]
        self.edges: list[int] = []
        self.cost = 0
        # Rules that the rulebook cannot read are checked only at a goal.
        self.knows_all_rules = not (self.rules.unread or maze.declared.rules)
        self._ways_out = ways_out(maze)
        self._type_states, self._own_states = [0], [0]
        self._visits = Counter(self.nodes)
        self._crossings = Counter[int]()

    def exits(self) -> list[int]:
        """The edges that the rules let it cross next, whether or not they lead to a wolf."""
        if len(self.edges) == self.rules.max_length or self.rules.own.start is None:
            return []
        return [edge for edge in self._ways_out[self.nodes[-1]] if self._may_cross(edge)]

    def open_exits(self) -> list[int]:
        return [edge for edge in self.exits() if self.beyond(edge) not in self.maze.blocked_nodes]

    def beyond(self, edge: int) -> int:
        return self._graph.across(edge, self.nodes[-1])

    def forward(self, edge: int) -> None:
        state = self.rules.types.after(self._type_states[-1], self._graph.types[edge])
        own_state = self.rules.own_state_after(self._own_states[-1], edge, self.nodes[-1])
        assert state is not None and own_state is not None
        self._own_states.append(own_state)
        self._type_states.append(state)
        self.nodes.append(self.beyond(edge))
        self.edges.append(edge)
        self._visits[self.nodes[-1]] += 1
        self._crossings[edge] += 1
        self.cost += self._graph.weights[edge]

    def back(self) -> None:
        edge = self.edges.pop()
        self._type_states.pop()
        self._own_states.pop()
        self._visits[self.nodes.pop()] -= 1
        self._crossings[edge] -= 1
        self.cost -= self._graph.weights[edge]

    def has_solved(self) -> bool:
        return (
            self.nodes[-1] in self.maze.goal_nodes
            and self.rules.types.may_end(self._type_states[-1])
            and len(self.edges) >= self.rules.min_length
            and all(self._visits[node] for node in self.rules.waypoints)
            and (self.knows_all_rules or self._keeps_other_rules())
        )

    def state(self) -> Hashable:
        """All that the rulebook remembers of a walk: equal states have equal futures."""
        length = len(self.edges)
        if self.rules.max_length is None:
            length = min(length, self.rules.min_length)
        met = tuple(self._visits[node] > 0 for node in self.rules.marks)
        return self.nodes[-1], self._type_states[-1], self._own_states[-1], length, met

    def _may_cross(self, edge: int) -> bool:
        there, rules = self.beyond(edge), self.rules
        if rules.path == "simple" and self._visits[there]:
            return False
        if rules.path == "trail" and self._crossings[edge]:
            return False
        if there in rules.keys and not all(self._visits[key] for key in rules.keys[there]):
            return False
        if rules.types.after(self._type_states[-1], self._graph.types[edge]) is None:
            return False
        return rules.own_state_after(self._own_states[-1], edge, self.nodes[-1]) is not None

    def _keeps_other_rules(self) -> bool:
        path = {"nodes": [self._graph.names[node] for node in self.nodes], "edges": self.edges}
        if self.rules.unread:
            return self.maze.violation(path) is None
        return keeps_own_rules(self.maze, path)
