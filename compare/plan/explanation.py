"""Explains a plan by what each action changes, and the lack of one by the rules to blame."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ...models.declared.parameters import entries, label
from ...models.plan.puzzle import PlanPuzzle
from ...models.plan.verify import State, start, transitions
from ...models.problem import Solution
from ...solvers.run import Run
from ..explain import conflicts
from ..explain.explanation import Explanation


def explain(puzzle: PlanPuzzle, told: Explanation, run: Run) -> None:
    if told.result.solutions:
        told.steps = list(_steps(puzzle, told.result.solutions[0]))
        return
    told.narrow(conflicts.among_rules(puzzle, (), run))
    if not told.conflict:
        told.notes.append("No state that the actions can reach is a goal.")


def _steps(puzzle: PlanPuzzle, solution: Solution) -> Iterator[dict[str, Any]]:
    before = _items(start(puzzle))
    for each in transitions(puzzle, solution):
        after = _items(each.state)
        changes = {name: value for name, value in after.items() if value != before[name]}
        yield {"action": each.action, "cost": each.cost, "changes": changes}
        before = after


def _items(state: State) -> dict[str, int]:
    return {label(path): n for name, value in state.items() for path, n in entries(value, (name,))}
