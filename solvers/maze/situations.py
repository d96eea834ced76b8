"""Walks, as moves between situations: all that the built-in rules remember, bar the length."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator

from ...models.core.dfa import DEAD
from ...models.maze import Maze
from ..run import Run

# A node, the automaton's state, and a bit for each waypoint or key that has been met.
Situation = tuple[int, int, int]


class Situations:
    def __init__(self, maze: Maze, run: Run) -> None:
        self._maze, terms, start = maze, maze.terms, maze.start_node
        run.reserve(len(terms.marks) ** 2 // 8)
        self._bits = {node: 1 << place for place, node in enumerate(terms.marks)}
        self._waypoints = sum(self._bits[node] for node in terms.waypoints)
        self._keys = defaultdict[int, int](int)
        for key, door in terms.locks:
            self._keys[door] |= self._bits[key]
        is_shut = start in self._keys or start in maze.blocked_nodes
        self.starts: list[Situation] = [] if is_shut else [(start, 0, self._bits.get(start, 0))]

    def moves(self, situation: Situation) -> Iterator[tuple[int, Situation]]:
        """Each edge that can be crossed, and the situation after it."""
        maze, graph, (node, state, met) = self._maze, self._maze.graph, situation
        for edge in () if node in maze.goal_nodes else graph.exits[node]:
            there = graph.across(edge, node)
            after = maze.terms.automaton.step(state, graph.types[edge])
            is_shut = there in maze.blocked_nodes or self._keys.get(there, 0) & ~met
            if after != DEAD and not is_shut:
                yield edge, (there, after, met | self._bits.get(there, 0))

    def is_solved(self, situation: Situation, length: int) -> bool:
        terms, (node, state, met) = self._maze.terms, situation
        return (
            node in self._maze.goal_nodes
            and state in terms.automaton.accepting
            and length >= terms.min_length
            and not self._waypoints & ~met
        )


def count_walks(maze: Maze, run: Run) -> None:
    """Count without listing: a step at a time, keep how many walks are in each situation."""
    assert maze.terms.max_length is not None
    situations = Situations(maze, run)
    walks = Counter(situations.starts)
    for length in range(maze.terms.max_length + 1):
        longer = Counter[Situation]()
        for situation, count in walks.items():
            run.tick()
            if situations.is_solved(situation, length):
                run.counted(count)
            for _, after in situations.moves(situation):
                longer[after] += count
        if not (walks := longer):
            return
