"""`dijkstra`: cheapest first, where the rules let a search forget how it came to a place.

That holds for walks. It also holds for simple paths and trails under rules that gain nothing from
a detour, since the shortest of the cheapest walks then has none.
"""

from __future__ import annotations

import heapq
import math
from array import array
from collections import defaultdict
from collections.abc import Hashable, Iterator

from ...models.core.checkpoints import paced, watching
from ...models.core.graph import Graph
from ...models.maze import Maze
from ...models.problem import Task
from ..protocol import Solver
from ..run import Run
from .rulebook import RULES, Rulebook
from .walks import WalkStates

_BYTES_A_NODE = 200
_PRACTICAL_MARKS = 12


class Dijkstra(Solver[Maze]):
    """Cheapest paths in near-linear time, for plain mazes of any size and for walks."""

    kind = "maze"
    rules = RULES | {"require"}
    relies_on = frozenset({"verify"})
    tasks = ("one", "unique", "best")

    def refusal(self, puzzle: Maze, task: Task) -> str | None:
        if refusal := super().refusal(puzzle, task):
            return refusal
        rules = Rulebook(puzzle)
        if task == "best" and puzzle.maximizes:
            return "it finds cheapest paths, not longest ones"
        if puzzle.declared.rules and (rules.path != "walk" or rules.own.others):
            return "under your own rules it would have to remember the whole path"
        if rules.path != "walk" and (task == "unique" or not rules.allows_shortcuts()):
            return "it would have to remember the whole path"
        return None

    def impractical(self, puzzle: Maze, task: Task) -> str | None:
        if len(Rulebook(puzzle).marks) > _PRACTICAL_MARKS:
            return "each waypoint and key doubles its work"
        return None

    def solve(self, puzzle: Maze, run: Run) -> None:
        rules = Rulebook(puzzle)
        if not rules.can_start:
            return
        run.reserve(_BYTES_A_NODE * len(puzzle.graph.names))
        is_plain = run.task != "unique" and rules.max_length is None and rules.allows_shortcuts()
        search = _plain_path if is_plain and not puzzle.declared.rules else cheapest_walks
        for edges in search(puzzle, rules, run):
            if not run.found(puzzle.solution(edges)) or run.task == "best":
                return


def _plain_path(maze: Maze, rules: Rulebook, run: Run) -> Iterator[list[int]]:
    """The textbook algorithm, where the node is all that there is to remember."""
    graph, types, goals = maze.graph, rules.types, maze.goal_nodes
    tails, heads, weights = graph.tails, graph.heads, graph.weights
    with watching(run.tick):
        first_exit, next_exit = _chained_exits(graph)
    closed = {edge_type for edge_type in set(graph.types) if types.after(0, edge_type) is None}
    costs, entered_by = [math.inf] * len(graph.names), array("i", [0]) * len(graph.names)
    for node in (maze.start_node, *maze.blocked_nodes):
        costs[node] = 0  # nothing improves on this, so they are never entered
    heap = [(0, maze.start_node)] if types.may_end(0) else []
    run.stats["nodes"] = 0
    while heap:
        cost, node = heapq.heappop(heap)
        if cost > costs[node]:
            continue
        run.stats["nodes"] += 1
        run.tick()
        if node in goals:
            edges = []
            while node != maze.start_node:
                edges.append(entered_by[node])
                node = graph.across(edges[-1], node)
            yield edges[::-1]
            return
        way_out = first_exit[node]
        while way_out >= 0:
            edge, way_out = way_out >> 1, next_exit[way_out]
            there, dearer = tails[edge] + heads[edge] - node, cost + weights[edge]
            if dearer < costs[there] and graph.types[edge] not in closed:
                costs[there], entered_by[there] = dearer, edge
                heapq.heappush(heap, (dearer, there))


def _chained_exits(graph: Graph) -> tuple[array[int], array[int]]:
    """Each node's exits as a chain that ends in -1. Exit 2e is edge e, and 2e + 1 is e backwards.

    On a million nodes, a list for each would spend most of the search waiting for memory.
    """
    first, following = array("i", [-1]) * len(graph.names), array("i", [-1, -1]) * len(graph.tails)
    for way_out in paced(reversed(range(0, len(following), 2 if graph.directed else 1))):
        node = (graph.heads if way_out & 1 else graph.tails)[way_out >> 1]
        following[way_out], first[node] = first[node], way_out
    return first, following


def cheapest_walks(maze: Maze, rules: Rulebook, run: Run) -> Iterator[list[int]]:
    """Walks that keep the rules that it can follow, cheapest first: the same search over states.

    Each is left once for each solution wanted, and again by any walk that is short of `min_length`
    by a different amount, or that has more room under `max_length`.
    """
    weights, states = maze.graph.weights, WalkStates(maze, rules, run)
    wanted = 2 if run.task == "unique" else 1
    lengths = defaultdict[Hashable, list[int]](list)  # of the shortest walks that have left it
    steps: list[tuple[int, int]] = []  # each an edge and the index of the step before it
    heap = [(0, 0, start, -1, -1) for start in states.starts]
    while heap:
        run.tick()
        cost, length, state, last_edge, earlier = heapq.heappop(heap)
        rivals = lengths[state, min(length, rules.min_length)]
        if len(rivals) == wanted and (rules.max_length is None or length >= rivals[-1]):
            continue
        rivals[:] = sorted([*rivals, length])[:wanted]
        step = run.stats["nodes"] = len(steps)
        steps.append((last_edge, earlier))
        if states.is_solved(state, length):
            yield _edges_up_to(step, steps)
        if length != rules.max_length:
            for edge, after in states.moves(state):
                heapq.heappush(heap, (cost + weights[edge], length + 1, after, edge, step))


def _edges_up_to(step: int, steps: list[tuple[int, int]]) -> list[int]:
    edges = []
    while step:
        edge, step = steps[step]
        edges.append(edge)
    return edges[::-1]
