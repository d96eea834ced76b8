"""The models that a general solver runs: one for each length of plan, shortest first."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from itertools import count

from ..core.checkpoints import checkpoint
from ..core.expressions import Value, bounds, evaluate
from ..kind import Draft
from ..problem import Task, Unfinished
from .model import model, system_of
from .puzzle import PlanPuzzle

_LARGEST_MODEL = 500_000  # steps times the size of a step
_MOST_TESTS = 50_000  # of an action's condition in a survey; under a second


@dataclass(frozen=True)
class _Limits:
    """What is known of the states that can be reached, and of the actions between them."""

    most_states: float
    least_cost: int
    may_reach_goal: bool = True


def drafts(puzzle: PlanPuzzle, task: Task) -> Iterator[Draft]:
    limits, system = _limits(puzzle), system_of(puzzle)
    if not limits.may_reach_goal:
        return
    longest = math.inf if puzzle.max_moves is None else puzzle.max_moves
    # A cheapest plan never comes back to a state, unless a rule asks for that or it costs nothing.
    if not puzzle.constrains_length and (limits.least_cost or task in ("one", "best")):
        longest = min(longest, limits.most_states - 1)
    elif puzzle.max_moves is None:
        raise Unfinished("with actions that cost nothing, counting plans needs the rule max_moves")
    step_size = len(system.variables) + sum(1 + len(each.effects) for each in system.actions)
    for length in count():
        if length * step_size > _LARGEST_MODEL:
            raise Unfinished(f"a plan of {length} actions is too long for a general solver")
        yield _draft(puzzle, length, (length + 1) * limits.least_cost if length < longest else None)
        if length >= longest:
            return


def _draft(puzzle: PlanPuzzle, length: int, beyond: int | None) -> Draft:
    m, plan, names_at = model(puzzle, length)
    return Draft(
        m,
        lambda: puzzle.with_length(names_at(length), plan.length),
        lambda values: {"actions": plan.actions_in(values)},
        beyond,
    )


def _limits(puzzle: PlanPuzzle) -> _Limits:
    """No horizon shows that there is no plan at all, so survey a small state space in full.

    This evaluates the model's own expressions, and borrows nothing from `verify`.
    """
    system = system_of(puzzle)
    least = max(min((bounds(action.cost)[0] for action in system.actions), default=1), 0)
    sizes = (v.high - v.low + 1 for v in system.variables)
    unsurveyed = _Limits(math.prod(sizes) if len(system.variables) < 64 else math.inf, least)
    puzzle.invariants.post(scratch := copy(system.model), puzzle.givens | system.arrays)
    width = len(system.variables)
    rules = [c for c in scratch.freeze().constraints if all(v < width for v in c.scope)]
    states, costs, has_goal = [tuple(system.start)], set[int](), False
    seen = set(states)
    for number, state in enumerate(states):
        checkpoint(number)
        if not all(rule.holds(state) for rule in rules):
            continue
        if _holds(system.goal, state):
            has_goal = True
            if least:
                return unsurveyed
            continue
        if (number + 1) * (len(system.actions) + width) > _MOST_TESTS:
            return unsurveyed
        for action in system.actions:
            if _holds(action.when, state):
                after = list(state)
                for index, value in action.effects.items():
                    after[index] = evaluate(value, state)
                if all(v.low <= after[v.index] <= v.high for v in system.variables):
                    costs.add(evaluate(action.cost, state))
                    if tuple(after) not in seen:
                        seen.add(tuple(after))
                        states.append(tuple(after))
    return _Limits(len(states), min(costs, default=1), has_goal)


def _holds(condition: Value, state: Sequence[int]) -> bool:
    try:
        return bool(evaluate(condition, state))
    except (ZeroDivisionError, IndexError):
        return False
