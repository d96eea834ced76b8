"""Paths from the start to a goal that take a given edge, or avoid a given node or edge.

They pay no heed to the rules or to the edges' directions. So where there is no such path there is
no such solution, and where there is one it is often a solution too.
"""

from __future__ import annotations

from collections import deque

from ...models.maze import Maze

# For each node, the next node and the edge that leads to it.
Steps = dict[int, tuple[int, int]]


class Detours:
    """Each path is the list of its edges, and has no node twice."""

    def __init__(self, maze: Maze) -> None:
        self._graph, self._start, self._goals = maze.graph, maze.start_node, maze.goal_nodes
        self._exits: list[list[tuple[int, int]]] = [[] for _ in maze.graph.names]
        for edge, (tail, head) in enumerate(zip(maze.graph.tails, maze.graph.heads, strict=True)):
            if tail != head and maze.blocked_nodes.isdisjoint((tail, head)):
                self._exits[tail].append((head, edge))
                self._exits[head].append((tail, edge))
        self._homewards = self._tree()
        self._rank = {node: rank for rank, node in enumerate([self._start, *self._homewards])}

    def avoiding(self, *, node: int | None = None, edge: int | None = None) -> list[int] | None:
        homewards = {} if node == self._start else self._tree(node, edge)
        goal = next((each for each in self._goals if each in homewards), None)
        return None if goal is None else self._follow(goal, homewards)[1][::-1]

    def through(self, edge: int) -> list[int] | None:
        """The edge's ends need ways out that never meet: one to the start, and one to a goal."""
        ends = self._graph.tails[edge], self._graph.heads[edge]
        if (ends[1], edge) not in self._exits[ends[0]] or not self._rank.keys() >= set(ends):
            return None
        near, far = sorted(ends, key=lambda end: (end in self._goals, self._rank[end]))
        if near in self._goals:
            return None
        way_home, node = Steps(), near
        while node != self._start:
            way_home[node] = self._homewards[node]
            node = way_home[node][0]
        if (turns := self._augment(way_home, near, far)) is None:
            return None
        ways = dict(self._follow(end, way_home | turns) for end in (near, far))
        return [*reversed(ways.pop(self._start)), edge, *ways.popitem()[1]]

    def _augment(self, way_home: Steps, near: int, far: int) -> Steps | None:
        """The new steps of a second way, from `far`, as in a maximum flow with a unit a node.

        Where it enters the first way, it takes over the rest of that. The first way then has to
        turn off at some earlier node, and the search goes on from there.
        """
        earlier = {after: node for node, (after, _) in way_home.items()}
        entered: Steps = {}  # for each node, the node and the edge by which it was entered
        left_after = {far: far}  # for each node that may be left, the entry that allowed that
        queue, goal = deque([far]), far if far in self._goals else None
        while queue and goal is None:
            for node, edge in self._exits[here := queue.popleft()]:
                if node in entered or node in (near, far):
                    continue
                entered[node] = here, edge
                if node in self._goals:
                    goal = node
                    break
                leaver = earlier.get(node, node)
                while leaver is not None and leaver not in left_after:
                    left_after[leaver] = node
                    queue.append(leaver)
                    leaver = earlier.get(leaver)
        if goal is None:
            return None
        turns, node = Steps(), goal
        while node != far:
            here, edge = entered[node]
            turns[here], node = (node, edge), left_after[here]
        return turns

    def _tree(self, but_node: int | None = None, but_edge: int | None = None) -> Steps:
        """Shortest ways back to the start, nearest nodes first. None passes through a goal."""
        homewards, queue, barred = Steps(), [self._start], (self._start, but_node)
        for here in queue:
            for node, edge in () if here in self._goals else self._exits[here]:
                if node not in homewards and edge != but_edge and node not in barred:
                    homewards[node] = here, edge
                    queue.append(node)
        return homewards

    @staticmethod
    def _follow(node: int, steps: Steps) -> tuple[int, list[int]]:
        """Where the steps end, and the edges on the way."""
        edges = []
        while node in steps:
            node, edge = steps[node]
            edges.append(edge)
        return node, edges
