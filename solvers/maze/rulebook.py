"""How the textbook solvers read a maze's rules, on the side of `verify`.

This repeats some of the model's `Terms` and `Graph.exits` on purpose. Were they shared, a mistake
there would make these solvers agree with the general ones on a wrong answer.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ...models.core.checkpoints import paced
from ...models.maze.derivatives import Ways, may_end, ways_after, ways_into
from ...models.maze.lists import LISTS, MEASURES
from ...models.maze.puzzle import Maze
from ...models.maze.rules import built_in, named_types
from ...models.maze.rules.edge_types import AvoidRule, CycleRule, OrderRule
from ...models.maze.rules.extent import MaxLengthRule, MinLengthRule, PathRule
from ...models.maze.rules.nodes import BeforeRule, VisitAllRule, VisitRule
from ...models.maze.verify import news, opening
from ...models.puzzle import per_puzzle
from ..own_rules import OwnRules

# The rules that a rulebook understands.
RULES = frozenset(
    {"cycle", "order", "avoid", "path", "min_length", "max_length"}
    | {"visit", "visit_all", "before", "longest"}
)


class Rulebook:
    """What the built-in rules ask of a path, with nodes given by number."""

    def __init__(self, maze: Maze) -> None:
        graph = maze.graph
        self.path, self.min_length = "", 0
        self.max_length: int | None = None
        self.waypoints: set[int] = set()
        self.keys = defaultdict[int, set[int]](set)  # for each door
        self.types = TypeTracker(maze)
        self.unread = [rule for rule in built_in(maze) if rule.name not in RULES]
        for rule in built_in(maze):
            match rule:
                case PathRule(kind):
                    self.path = kind
                case MinLengthRule(length):
                    self.min_length = length
                case MaxLengthRule(length):
                    self.max_length = length
                case VisitRule(nodes):
                    self.waypoints.update(map(graph.node, nodes))
                case VisitAllRule():
                    self.waypoints |= set(range(len(graph.names))) - maze.blocked_nodes
                case BeforeRule(key, door):
                    self.keys[graph.node(door)].add(graph.node(key))
                case _:
                    pass
        # The nodes that a path must remember having visited.
        self.marks = sorted(self.waypoints.union(*self.keys.values()))
        self.endless = self.path == "walk" and self.max_length is None
        self._maze, self.own = maze, OwnRules(maze, LISTS, MEASURES, opening(maze))
        is_shut = maze.start_node in maze.blocked_nodes or maze.start_node in self.keys
        self.can_start = not is_shut and self.own.start is not None

    def own_state_after(self, state: int, edge: int, here: int) -> int | None:
        """Follows the user's own rules over an edge. None means that they forbid it."""
        if not self.own.follows_any:
            return state
        maze, graph = self._maze, self._maze.graph
        there = graph.tails[edge] if graph.heads[edge] == here else graph.heads[edge]
        return self.own.after(state, news(maze, edge, graph.names[here], graph.names[there]))

    def allows_shortcuts(self) -> bool:
        """Whether a solution stays one when a detour is cut out of it."""
        return not (self.min_length or self.marks) and self.types.is_memoryless()


# For each cycle, the places in it that may come next; and for each order, the ways to go on.
_Progress = tuple[tuple[frozenset[int], ...], tuple[Ways, ...]]


class TypeTracker:
    """Follows the rules on edge types along a path. States are numbered from 0 as they are met."""

    def __init__(self, maze: Maze) -> None:
        rules = built_in(maze)
        self._maze = maze
        self._avoided = {each for r in rules if isinstance(r, AvoidRule) for each in r.types}
        self._cycles = [rule for rule in rules if isinstance(rule, CycleRule)]
        places = tuple(frozenset(cycle.openings()) for cycle in self._cycles)
        ways = tuple(ways_into(rule.pattern) for rule in rules if isinstance(rule, OrderRule))
        self._states: list[_Progress] = [(places, ways)]
        self._numbers = {self._states[0]: 0}
        self._steps: list[dict[str | None, int | None]] = [{}]

    def after(self, state: int, edge_type: str | None) -> int | None:
        """The state after an edge of this type, or None if no such edge may come next."""
        steps = self._steps[state]
        if edge_type not in steps:
            steps[edge_type] = self._work_out(state, edge_type)
        return steps[edge_type]

    def may_end(self, state: int) -> bool:
        return all(map(may_end, self._states[state][1]))

    def is_memoryless(self) -> bool:
        """Whether the edges so far have no bearing on what may follow."""
        outlooks = self.outlooks()
        first = next(outlooks)
        return all(outlook == first for outlook in outlooks)

    def outlooks(self) -> Iterator[tuple[bool, list[bool]]]:
        """For each reachable state, whether a path may end there, and which types may follow."""
        types = [*named_types(self._maze), None]
        for state, _ in enumerate(self._states):
            yield self.may_end(state), [self.after(state, each) is not None for each in types]

    def _work_out(self, state: int, edge_type: str | None) -> int | None:
        places, ways = self._states[state]
        places = tuple(
            frozenset(_next_places(cycle.types, here, edge_type))
            for cycle, here in zip(self._cycles, places, strict=True)
        )
        ways = tuple(ways_after(each, edge_type) for each in ways)
        if edge_type in self._avoided or not all(places) or not all(ways):
            return None
        if (places, ways) not in self._numbers:
            self._numbers[places, ways] = len(self._states)
            self._states.append((places, ways))
            self._steps.append({})
        return self._numbers[places, ways]


def _next_places(ring: Sequence[str], places: frozenset[int], crossed: str | None) -> Iterator[int]:
    return ((place + 1) % len(ring) for place in places if ring[place] == crossed)


@per_puzzle
def ways_out(maze: Maze) -> list[list[int]]:
    """For each node, the edges by which a path may leave it, in order. None leaves a goal."""
    graph = maze.graph
    ways: list[list[int]] = [[] for _ in graph.names]
    for edge, (tail, head) in paced(enumerate(zip(graph.tails, graph.heads, strict=True))):
        ways[tail].append(edge)
        if not (graph.directed or head == tail):
            ways[head].append(edge)
    for goal in maze.goal_nodes:
        ways[goal].clear()
    return ways
