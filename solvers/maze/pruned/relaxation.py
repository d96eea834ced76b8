"""Sets up the kernel that branches on cheapest walks, and runs it a slice at a time."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from ....models.maze import Maze
from ....models.maze.rules import terms_of
from ....models.problem import Solution
from ...run import Run
from .depth_first_kernel import FINISHED, FOUND, SLICE
from .product import FAR, Array, ProductArrays, zeros
from .relaxation_kernel import (
    CEILING,
    END,
    FAILURES,
    LEVEL,
    NODES,
    SHUT,
    START,
    TOO_DEEP,
    BranchingState,
    branch_and_bound,
)

_MOST_LEVELS = 8192
_FIRST_RESTART = 100  # failures; each later restart waits half as long again
_NO_EDGE = -1


class TooDeep(Exception):
    """The search needs more levels than it has room for."""


class RelaxationSearch:
    def __init__(self, maze: Maze, product: ProductArrays, run: Run) -> None:
        self._maze, self._run = maze, run
        self._at = _branching_state(
            product, product.weights if run.task == "best" else product.ones
        )
        limit = terms_of(maze).max_length
        ceiling = FAR - 1 if limit is None else min(limit, FAR - 1)
        self._at.numbers[[START, CEILING, SHUT]] = product.start, ceiling, _NO_EDGE

    def solutions(self) -> Iterator[Solution]:
        """For `best`, ever cheaper solutions. Otherwise one, and then a second."""
        arcs = self._find()
        while arcs and self._run.task == "best":
            yield self._solution(arcs)
            self._at.numbers[CEILING] = self._at.cost[arcs[-1]] - 1
            arcs = self._find()
        if arcs:
            yield self._solution(arcs)
            if other := self._another(arcs):
                yield self._solution(other)

    def _another(self, arcs: list[int]) -> list[int]:
        """Any other path follows this one up to some vertex, and there takes another edge."""
        at = self._at
        for step, arc in enumerate(arcs):
            vertex, node = at.arcs.tail[arc], at.node_behind[arc]
            self._restart()
            at.banned[node * at.states : (node + 1) * at.states] = len(at.chosen)
            at.numbers[[START, SHUT]] = vertex, at.arcs.edge[arc]
            if at.arcs.first[vertex + 1] - at.arcs.first[vertex] > 1 and (rest := self._find()):
                return arcs[:step] + rest
            if terms_of(self._maze).max_length is not None:
                at.numbers[CEILING] -= 1
        return []

    def _find(self) -> list[int]:
        """The arcs of the next solution; none if there is no more."""
        at, patience = self._at, _FIRST_RESTART
        while True:
            self._run.tick()
            outcome = branch_and_bound(at, SLICE)
            self._run.stats["nodes"] = int(at.numbers[NODES])
            if outcome == TOO_DEEP:
                raise TooDeep
            if outcome == FINISHED:
                at.numbers[LEVEL] = 0  # it has undone them all
                return []
            if outcome == FOUND:
                arcs = [at.numbers[END]]
                while at.earlier_arc[arcs[-1]] >= 0:
                    arcs.append(at.earlier_arc[arcs[-1]])
                return arcs[::-1]
            if at.numbers[FAILURES] >= patience:
                patience += patience // 2
                at.trouble[:] /= 2
                self._restart()

    def _restart(self) -> None:
        at = self._at
        if at.numbers[LEVEL]:
            at.banned[at.banned < len(at.chosen)] = 0
        at.numbers[[LEVEL, FAILURES]] = 0

    def _solution(self, arcs: list[int]) -> Solution:
        return self._maze.solution(self._at.arcs.edge[arcs].tolist())


def _branching_state(product: ProductArrays, weights: Array) -> BranchingState:
    vertices, nodes = product.vertices, product.vertices // product.states
    arcs = len(product.arcs.head)
    levels, room = min(vertices + 2, _MOST_LEVELS), vertices + len(product.entries.head) + 1
    return BranchingState(
        arcs=product.arcs,
        entries=product.arcs._replace(edge=np.arange(arcs)).reverse(),
        finals=product.finals,
        weights=weights[product.arcs.edge],
        node_behind=product.arcs.tail // product.states,
        node_ahead=product.arcs.head // product.states,
        cost=zeros(arcs),
        earlier_arc=zeros(arcs),
        arc_stamp=zeros(arcs),
        states=product.states,
        numbers=zeros(8),
        to_go=product.to_go(weights),
        banned=zeros(vertices),
        spent_stamp=zeros(vertices),
        blame_stamp=zeros(vertices),
        walked_vertex=zeros(nodes),
        walked_stamp=zeros(nodes),
        trouble=np.zeros(nodes),
        chosen=zeros(levels),
        is_kept=np.zeros(levels, bool),
        blame=np.zeros((levels, levels + 1), bool),
        heap=np.empty((room, 3), np.int64),
        obstacles=zeros(arcs),
        pending=zeros(room),
    )
