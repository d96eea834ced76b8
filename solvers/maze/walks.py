"""Walks, as moves between states: all that the rules remember, bar the length."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from ...models.core.checkpoints import watching
from ...models.maze import Maze
from ..run import Run
from .rulebook import Rulebook, ways_out

# A node, the state of the rules on types, a bit for each waypoint or key that has been met, and the
# state of the user's own rules.
State = tuple[int, int, int, int]


class WalkStates:
    def __init__(self, maze: Maze, rules: Rulebook, run: Run) -> None:
        with watching(run.tick):
            self._maze, self._rules, self._ways_out = maze, rules, ways_out(maze)
        run.reserve(len(rules.marks) ** 2 // 8)
        self._bits = bits = {node: 1 << place for place, node in enumerate(rules.marks)}
        self._waypoints = sum(bits[node] for node in rules.waypoints)
        self._keys = {door: sum(bits[key] for key in keys) for door, keys in rules.keys.items()}
        # Where walks only bound the cost of other paths, the user's rules could make them endless.
        self._follows_own = rules.path == "walk" and rules.own.follows_any
        start = maze.start_node
        self.starts: list[State] = [(start, 0, bits.get(start, 0), 0)] if rules.can_start else []

    def moves(self, state: State) -> Iterator[tuple[int, State]]:
        """Each edge that can be crossed, and the state after it."""
        graph, types, blocked = self._maze.graph, self._rules.types, self._maze.blocked_nodes
        node, type_state, met, own = state
        for edge in self._ways_out[node]:
            there = graph.tails[edge] + graph.heads[edge] - node
            after = types.after(type_state, graph.types[edge])
            is_shut = there in blocked or self._keys.get(there, 0) & ~met
            if after is None or is_shut:
                continue
            later = self._rules.own_state_after(own, edge, node) if self._follows_own else own
            if later is not None:
                yield edge, (there, after, met | self._bits.get(there, 0), later)

    def are_few(self, most: int) -> bool:
        """Whether walks reach no more than this many states."""
        found, pending = set(self.starts), list(self.starts)
        for state in pending:
            fresh = {after for _, after in self.moves(state)} - found
            found |= fresh
            pending += fresh
            if len(found) > most:
                return False
        return True

    def is_solved(self, state: State, length: int) -> bool:
        rules, (node, type_state, met, own) = self._rules, state
        return (
            node in self._maze.goal_nodes
            and rules.types.may_end(type_state)
            and length >= rules.min_length
            and not self._waypoints & ~met
            and (not self._follows_own or rules.own.may_end(own))
        )


def count_walks(maze: Maze, run: Run) -> None:
    """Count without listing: a step at a time, keep how many walks are in each state."""
    rules = Rulebook(maze)
    assert rules.max_length is not None
    states = WalkStates(maze, rules, run)
    walks = Counter(states.starts)
    for length in range(rules.max_length + 1):
        longer = Counter[State]()
        for state, count in walks.items():
            run.tick()
            if states.is_solved(state, length):
                run.counted(count)
            for _, after in states.moves(state):
                longer[after] += count
        if not (walks := longer):
            return
