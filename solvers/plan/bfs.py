"""Breadth-first search over a plan's states, or uniform-cost search where actions' costs differ."""

from __future__ import annotations

import graphlib
import heapq
import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ...models.plan.puzzle import PlanPuzzle
from ...models.plan.verify import State, apply, broken_rule, is_goal, start
from ...models.problem import Solution, Task, Unfinished
from ..protocol import Solver
from ..run import Run
from .conditions import Conditions

_FEW_STATES = 20_000  # a few seconds' work


@dataclass(slots=True, eq=False)
class Vertex:
    """A state, the least cost of getting there, and the last action of each way at that cost."""

    state: State
    cost: int
    steps: int  # counted only under `max_moves`
    arrivals: list[tuple[Vertex, str]] = field(default_factory=list)
    is_start: bool = False
    is_goal: bool = False


class PlanBfs(Solver[PlanPuzzle]):
    """Visits the states in order of cost, by playing the actions as `verify` does."""

    kind = "plan"
    rules = frozenset({"max_moves", "require"})
    relies_on = frozenset({"verify"})

    def impractical(self, puzzle: PlanPuzzle, task: Task) -> str | None:
        bits = sum(each.bits for each in puzzle.extents.values())
        if bits <= math.log2(_FEW_STATES):
            return None
        # Ranges say little about how many states can be reached, so look.
        for number, vertex in enumerate(_visits(puzzle, Run(puzzle, task))):
            if vertex.is_goal or number > _FEW_STATES:
                return None if vertex.is_goal else "there are too many states to visit them all"
        return None

    def solve(self, puzzle: PlanPuzzle, run: Run) -> None:
        goals = (vertex for vertex in _visits(puzzle, run) if vertex.is_goal)
        ends = list(itertools.islice(goals, 1) if run.task in ("one", "best") else goals)
        if run.task in ("count", "all"):
            ways = _ways(ends)
            if run.task == "count":
                run.counted(ways)
                return
        if run.task == "best" and ends:
            run.found(next(_plans(ends, run)))
            run.confirm_cost(ends[0].cost)
        else:
            run.take(_plans(ends, run))


BFS = PlanBfs()


def _visits(puzzle: PlanPuzzle, run: Run) -> Iterator[Vertex]:
    """Each vertex, cheapest first, up to the cost of the first goal."""
    run.stats["nodes"] = 0
    conditions, tiebreak = Conditions(puzzle), itertools.count(1)
    first = Vertex(start(puzzle), 0, 0, is_start=True)
    queue, best = [(0, 0, first)], math.inf
    vertices = {(0, *first.state.values()): first}
    # Under `max_moves`, a dearer way to a state is worth following only if it is shorter.
    shortest: dict[tuple[object, ...], Vertex] = {}
    while queue and queue[0][0] <= best:
        run.tick()
        cost, _, vertex = heapq.heappop(queue)
        if cost > vertex.cost or broken_rule(puzzle, vertex.state):
            continue
        if puzzle.max_moves is not None and not puzzle.constrains_length:
            rival = shortest.setdefault(key := tuple(vertex.state.values()), vertex)
            if rival.cost < cost and rival.steps <= vertex.steps:
                continue
            shortest[key] = vertex if vertex.steps < rival.steps else rival
        run.stats["nodes"] += 1
        run.bound = cost
        if is_goal(puzzle, vertex.state):
            names = puzzle.with_length(vertex.state, vertex.steps)
            vertex.is_goal = not puzzle.declared.violation(names)
            best = cost if vertex.is_goal else best
        elif vertex.steps != puzzle.max_moves:
            steps = vertex.steps + (puzzle.max_moves is not None)
            for action in conditions.allowed(vertex.state):
                if isinstance(taken := apply(puzzle, action, vertex.state), str):
                    continue
                key, reach = (steps, *taken.state.values()), cost + taken.cost
                if (after := vertices.get(key)) is None:
                    after = vertices[key] = Vertex(taken.state, reach + 1, steps)
                if reach < after.cost:
                    after.cost, after.arrivals = reach, []
                    heapq.heappush(queue, (reach, next(tiebreak), after))
                if reach == after.cost:
                    after.arrivals.append((vertex, action.label))
        yield vertex


def _ways(ends: list[Vertex]) -> int:
    """How many cheapest plans lead to these vertices."""
    parents: dict[Vertex, list[Vertex]] = {}
    pending = list(ends)
    while pending:
        if (vertex := pending.pop()) not in parents:
            parents[vertex] = [parent for parent, _ in vertex.arrivals]
            pending += parents[vertex]
    ways: dict[Vertex, int] = {}
    try:
        for vertex in graphlib.TopologicalSorter(parents).static_order():
            ways[vertex] = vertex.is_start + sum(ways[parent] for parent in parents[vertex])
    except graphlib.CycleError:
        raise Unfinished("actions that cost nothing make endlessly many cheapest plans") from None
    return sum(ways[end] for end in ends)


def _plans(ends: list[Vertex], run: Run) -> Iterator[Solution]:
    """Every way back to the start. First arrivals come first, since they never go in a circle."""
    # The actions after a vertex are a linked list, which all the ways to that vertex share.
    stack: list[tuple[Vertex, Any]] = [(end, None) for end in reversed(ends)]
    while stack:
        run.tick()
        vertex, rest = stack.pop()
        stack += ((parent, (label, rest)) for parent, label in reversed(vertex.arrivals))
        if vertex.is_start:
            actions = []
            while rest:
                label, rest = rest
                actions.append(label)
            yield {"actions": actions}
