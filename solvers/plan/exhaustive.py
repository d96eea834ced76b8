"""The candidates that `exhaustive` tries: sequences of actions, played by `verify`'s side alone."""

from __future__ import annotations

import heapq
import math
from collections.abc import Iterator
from itertools import count

from ...models.plan.puzzle import PlanPuzzle
from ...models.plan.verify import ground_actions, is_goal, start, take
from ...models.problem import Solution, Task
from ..run import Run

_QUICK_TRIES = 3_000  # of an action; a few tenths of a second


def candidates(puzzle: PlanPuzzle, run: Run) -> Iterator[Solution]:
    """The plans that end at the goal, cheapest first, up to the cost of the first valid one."""
    return ({"actions": list(plan)} for plan, at_goal in _beginnings(puzzle, run) if at_goal)


def impractical(puzzle: PlanPuzzle, task: Task) -> str | None:
    for tried, _ in enumerate(_beginnings(puzzle, Run(puzzle, task))):
        if tried * len(ground_actions(puzzle)) > _QUICK_TRIES:
            return "there are too many plans to try them all"
    return None


def _beginnings(puzzle: PlanPuzzle, run: Run) -> Iterator[tuple[tuple[str, ...], bool]]:
    """Each sequence that may begin a cheapest plan, and whether it has reached the goal."""
    tiebreak, best = count(1), math.inf
    queue = [(0, 0, tuple[str, ...](), start(puzzle))]
    cheapest: dict[tuple[object, ...], int] = {}
    while queue and queue[0][0] <= best:
        run.tick()
        cost, _, plan, state = heapq.heappop(queue)
        # What may follow depends on the state alone, and under `max_moves` on the length.
        key = (*state.values(), puzzle.max_moves and len(plan))
        if cheapest.setdefault(key, cost) < cost:
            continue
        yield plan, (at_goal := is_goal(puzzle, state))
        if at_goal:
            best = best if puzzle.violation({"actions": plan}) else cost
        elif len(plan) != puzzle.max_moves:
            for label, action in ground_actions(puzzle).items():
                if not isinstance(taken := take(puzzle, action, state), str):
                    entry = (cost + taken.cost, next(tiebreak), (*plan, label), taken.state)
                    heapq.heappush(queue, entry)
