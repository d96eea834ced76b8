"""Sets the depth-first kernel up for a maze, and runs it a slice at a time."""

from __future__ import annotations

import math
from collections.abc import Iterator

import numpy as np

from ....models.maze import Maze
from ....models.maze.automaton import automaton_of
from ....models.maze.rules import terms_of
from ....models.maze.verify import keeps_own_rules
from ....models.problem import Solution, Task
from ...run import Run
from .depth_first_kernel import (
    CEILING,
    COUNT,
    DEPTH,
    FINISHED,
    FLOOR,
    FOUND,
    MISSING,
    NODES,
    OVERFLOW,
    SLICE,
    SearchSpace,
    SearchStack,
    search_depth_first,
)
from .product import FAR, Arcs, ProductArrays, zeros

_MOST_GUIDES = 8


class DepthFirstSearch:
    def __init__(self, maze: Maze, product: ProductArrays, run: Run) -> None:
        self._maze, self._product, self._run = maze, product, run
        self._seeks_cheapest = run.task == "best" and not maze.maximizes
        self._arcs, self._space = _space(maze, product, run.task)
        run.reserve(3 * 8 * self._space.max_length)

    def solutions(self, lowest: int) -> Iterator[Solution]:
        """For `best`, ever better ones; it is known that none costs less than `lowest`."""
        if not self._seeks_cheapest:
            yield from self._round(self._fresh(FAR - 1), lowest=0)
            return
        # IDA*, doubling the slack each round so that fine weights do not make many rounds.
        least = lowest = ceiling = max(lowest, int(self._space.cost_to_go[self._product.start]))
        while lowest < FAR and not self._run.count:
            at = self._fresh(ceiling)
            yield from self._round(at, lowest)
            lowest = int(at.numbers[OVERFLOW])
            ceiling = min(max(lowest, 2 * ceiling - least), FAR - 1)

    def _round(self, at: SearchStack, lowest: int) -> Iterator[Solution]:
        """One whole search, knowing that no solution costs less than `lowest`."""
        maze, run, numbers = self._maze, self._run, at.numbers
        only_count = run.task == "count" and not automaton_of(maze).others
        while numbers[CEILING] >= lowest:
            run.tick()
            numbers[COUNT] = numbers[NODES] = 0
            outcome = search_depth_first(self._space, at, SLICE, only_count)
            run.stats["nodes"] += int(numbers[NODES])
            run.counted(int(numbers[COUNT]) if only_count else 0)
            if outcome == FINISHED:
                return
            if outcome != FOUND:
                continue
            depth = numbers[DEPTH]
            edges = self._arcs.edge[at.next_arc[:depth] - 1].tolist()
            if not keeps_own_rules(maze, solution := maze.solution(edges)):
                continue
            yield solution
            if self._seeks_cheapest:
                numbers[CEILING] = at.costs[depth] - 1
            elif run.task == "best":
                numbers[FLOOR] = at.costs[depth] + 1

    def _fresh(self, ceiling: int) -> SearchStack:
        space, start, maze = self._space, self._product.start, self._maze
        depths, vertices = space.max_length + 2, self._product.vertices
        nodes, tokens = len(space.is_waypoint), len(space.heaviest)
        at = SearchStack(
            numbers=zeros(9),
            vertices=zeros(depths),
            costs=zeros(depths),
            next_arc=zeros(depths),
            taken=np.zeros(tokens, bool),
            visits=zeros(nodes),
            pending=zeros(vertices),
            vertex_stamp=zeros(vertices),
            node_stamp=zeros(nodes),
            token_stamp=zeros(tokens),
        )
        at.numbers[[CEILING, OVERFLOW]] = ceiling, FAR
        at.numbers[MISSING] = len(terms_of(maze).waypoints - {maze.start_node})
        at.vertices[0], at.next_arc[0], at.visits[maze.start_node] = start, space.first[start], 1
        return at


def _space(maze: Maze, product: ProductArrays, task: Task) -> tuple[Arcs, SearchSpace]:
    terms, nodes = terms_of(maze), len(maze.graph.names)
    weights = product.weights if task == "best" else product.ones
    cost_to_go = product.to_go(weights)
    arcs = product.arcs
    promise = weights[arcs.edge] + cost_to_go[arcs.head]
    # Where a solution has to go out of its way, keeping away from the goal finds one sooner.
    wanders = terms.longest if task == "best" else terms.waypoints or terms.min_length
    arcs = arcs.select(np.argsort(-promise if wanders else promise, kind="stable"))
    token = arcs.head // product.states if terms.path == "simple" else arcs.edge
    heaviest = zeros(max(nodes, len(weights)))
    np.maximum.at(heaviest, token, weights[arcs.edge])
    room = {"simple": nodes - 1, "trail": len(weights)}.get(terms.path, math.inf)
    max_length = int(min(room, math.inf if terms.max_length is None else terms.max_length))
    doors, keys = np.array(sorted(lock[::-1] for lock in terms.locks), np.int64).reshape(-1, 2).T
    guides = sorted(terms.waypoints)[:_MOST_GUIDES]
    copies = [np.arange(product.states) + guide * product.states for guide in guides]
    via = [product.distances(weights, vertices, cost_to_go[vertices]) for vertices in copies]
    return arcs, SearchSpace(
        first=arcs.first,
        node=np.arange(product.vertices) // product.states,
        steps_to_go=product.steps_to_go,
        cost_to_go=cost_to_go,
        head=arcs.head,
        token=token,
        weight=weights[arcs.edge],
        heaviest=heaviest,
        is_waypoint=np.isin(np.arange(nodes), list(terms.waypoints)),
        first_key=np.searchsorted(doors, np.arange(nodes + 1)),
        keys=keys.copy(),
        guides=np.array(guides, np.int64),
        cost_via_guide=np.array(via, np.int64).reshape(len(guides), product.vertices),
        has_marks=bool(terms.marks),
        uses_tokens=terms.path != "walk",
        min_length=min(terms.min_length, max_length + 1),
        max_length=max_length if terms.min_length <= max_length else 0,
        heaviest_edge=int(weights.max()),
    )
