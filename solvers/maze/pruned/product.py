"""The product of a maze and its automaton, as arrays.

A *vertex* is a node in one state of the automaton, numbered `node * states + state`. An *arc* is an
edge crossed from one vertex to another. A vertex's arcs are `first[vertex]` up to `first[vertex +
1]`.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from ....models.core.dfa import DEAD
from ....models.maze import Maze
from ....models.maze.automaton import automaton_of
from ....models.maze.rules import terms_of
from ...compiled.jit import kernel
from ...run import Run
from .heap import pop, push

FAR = 2**61  # the distance of what cannot be reached
_BYTES_AN_ARC = 160
_SETTLED_A_CALL = 200_000

Array = Any


def zeros(size: int) -> Array:
    return np.zeros(size, np.int64)


class Arcs(NamedTuple):
    first: Array
    tail: Array
    head: Array
    edge: Array

    @classmethod
    def of(cls, vertices: int, tail: Array, head: Array, edge: Array) -> Arcs:
        """The arcs of each vertex stay in the order given."""
        order = np.argsort(tail, kind="stable")
        first = np.concatenate(([0], np.cumsum(np.bincount(tail, minlength=vertices))))
        return cls(first, tail[order], head[order], edge[order])

    def select(self, chosen: Array) -> Arcs:
        return Arcs.of(len(self.first) - 1, self.tail[chosen], self.head[chosen], self.edge[chosen])

    def reverse(self) -> Arcs:
        return Arcs.of(len(self.first) - 1, self.head, self.tail, self.edge)


class ProductArrays:
    """Holds only the arcs after which a walk can still reach a goal."""

    def __init__(self, maze: Maze, run: Run) -> None:
        self._run = run
        self.states = len(automaton_of(maze).dfa.table)
        self.vertices = len(maze.graph.names) * self.states
        self.start = maze.start_node * self.states
        run.reserve(_BYTES_AN_ARC * (self.vertices + 2 * self.states * len(maze.graph.tails)))
        self.weights = np.array(maze.graph.weights, np.int64)
        self.ones = np.ones_like(self.weights)
        accepting = automaton_of(maze).dfa.accepting
        finals = [goal * self.states + state for goal in maze.goal_nodes for state in accepting]
        self.finals = np.array(finals, np.int64)
        arcs = self._all_arcs(maze)
        self.entries = arcs.reverse()
        self.steps_to_go = self.distances(self.ones, self.finals, zeros(len(finals)))
        self.arcs = arcs.select(self.steps_to_go[arcs.head] < FAR)

    def to_go(self, weights: Array) -> Array:
        """For each vertex, the least weight of a walk from it to a goal."""
        if (weights == 1).all():
            return self.steps_to_go
        return self.distances(weights, self.finals, zeros(len(self.finals)))

    def distances(self, weights: Array, targets: Array, extra: Array) -> Array:
        """For each vertex, the least weight of a walk to a target, plus that target's `extra`."""
        distances = np.full(self.vertices, FAR)
        heap = np.empty((len(targets) + len(self.entries.head) + 1, 3), np.int64)
        order = np.argsort(extra)
        heap[: len(targets)] = np.stack([extra[order], 0 * extra, targets[order]], axis=1)
        distances[targets], size = extra, len(targets)
        while size := _settle(self.entries, weights, distances, heap, size):
            self._run.tick()
        return distances

    def _all_arcs(self, maze: Maze) -> Arcs:
        graph, automaton = maze.graph, automaton_of(maze).dfa
        tail, head = np.array(graph.tails, np.int64), np.array(graph.heads, np.int64)
        edge = np.arange(len(tail))
        if not graph.directed:
            back = np.flatnonzero(tail != head)
            tail, head, edge = np.r_[tail, head[back]], np.r_[head, tail[back]], np.r_[edge, back]
        usable = ~np.isin(tail, list(maze.goal_nodes)) & ~np.isin(head, list(maze.blocked_nodes))
        if terms_of(maze).path == "simple":
            usable &= (head != tail) & (head != maze.start_node)
        tail, head, edge = tail[usable], head[usable], edge[usable]
        if automaton.crossings is None:
            column_of = {edge_type: automaton.column(edge_type) for edge_type in set(graph.types)}
            columns = np.array([column_of[edge_type] for edge_type in graph.types], np.int64)[edge]
        else:
            is_backwards = tail != np.array(graph.tails, np.int64)[edge]
            columns = np.array(automaton.crossings, np.int64)[2 * edge + is_backwards]
        self._run.tick()
        after = np.array(automaton.table, np.int64).T[columns]
        way, state = np.nonzero(after != DEAD)
        tail, head = tail[way] * self.states + state, head[way] * self.states + after[way, state]
        return Arcs.of(self.vertices, tail, head, edge[way])


@kernel
def _settle(entries: Arcs, weights: Array, distances: Array, heap: Array, size: int) -> int:
    """Some rounds of Dijkstra's algorithm. Gives the heap's size, which is 0 at the end."""
    for _ in range(_SETTLED_A_CALL):
        if size == 0:
            break
        distance, vertex = heap[0, 0], heap[0, 2]
        size = pop(heap, size)
        if distance > distances[vertex]:
            continue
        for arc in range(entries.first[vertex], entries.first[vertex + 1]):
            earlier, farther = entries.head[arc], distance + weights[entries.edge[arc]]
            if farther < distances[earlier]:
                distances[earlier] = farther
                size = push(heap, size, farther, vertex, earlier)
    return size
