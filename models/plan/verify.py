"""Plays a plan's actions one by one on plain values, with no model and no solver."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ..declared.partial import with_item
from ..declared.variables import Extent, plainly
from ..errors import InputError, brief, unknown
from ..language.evaluate.evaluator import evaluate
from ..language.parse.definitions import Definition, Names
from ..problem import Solution
from ..puzzle import per_puzzle
from .actions import MOST_MOVES, Operator
from .puzzle import PlanPuzzle

# Each state variable's value, as nested tuples.
State = dict[str, Any]


@dataclass(frozen=True, eq=False)
class GroundAction:
    """An action with a value for each of its arguments."""

    label: str
    operator: Operator
    arguments: Names


@dataclass(frozen=True)
class Transition:
    """An action that was taken, what it cost, and the state after it."""

    action: str
    cost: int
    state: State


def violation(puzzle: PlanPuzzle, solution: Solution) -> str | None:
    labels = solution.get("actions")
    if not isinstance(labels, list | tuple) or not all(isinstance(each, str) for each in labels):
        return 'expected {"actions": [...]}, with the text of each action'
    if puzzle.max_moves is not None and len(labels) > puzzle.max_moves:
        return f"the plan has {len(labels)} actions, but max_moves is {puzzle.max_moves}"
    state = start(puzzle)
    if broken := broken_rule(puzzle, state):
        return f"the start {broken}"
    for number, label in enumerate(labels, 1):
        if is_goal(puzzle, state):
            return f"the plan goes on after it reaches the goal, at step {number}"
        if (action := _action_named(puzzle, label)) is None:
            return f"step {number}: {unknown('action', label, ground_actions(puzzle))}"
        if isinstance(outcome := take(puzzle, action, state), str):
            return f"step {number}, {action.label}, {outcome}"
        state = outcome.state
    return None if is_goal(puzzle, state) else "the plan does not reach the goal"


def cost(puzzle: PlanPuzzle, solution: Solution) -> int:
    return sum(each.cost for each in transitions(puzzle, solution))


def values(puzzle: PlanPuzzle, solution: Solution) -> Names:
    states = [start(puzzle), *(each.state for each in transitions(puzzle, solution))]
    return puzzle.with_length(states[-1], len(states) - 1)


def transitions(puzzle: PlanPuzzle, solution: Solution) -> Iterator[Transition]:
    """The steps of a plan, up to the first that cannot be taken."""
    state = start(puzzle)
    for label in solution["actions"]:
        action = _action_named(puzzle, label)
        if action is None or isinstance(outcome := take(puzzle, action, state), str):
            return
        state = outcome.state
        yield outcome


@per_puzzle
def start(puzzle: PlanPuzzle) -> State:
    state: State = {}
    for name, extent in puzzle.extents.items():
        formula = puzzle.starts[name]
        value = plainly(puzzle.givens, puzzle.declared.definitions)(formula)
        for length in reversed(extent.shape) if isinstance(value, int) else ():
            value = (value,) * length
        if (fitted := _fitted(value, extent)) is None:
            shape = f" in the shape {list(extent.shape)}" if extent.shape else ""
            cause = f"should be from {extent.low} to {extent.high}{shape}, not {brief(value)}"
            raise InputError(cause, formula.path)
        state[name] = fitted
    return state


@per_puzzle
def ground_actions(puzzle: PlanPuzzle) -> dict[str, GroundAction]:
    """Each action with each choice of its arguments, by its label."""
    actions: dict[str, GroundAction] = {}
    for operator in puzzle.operators:
        scopes: list[Names] = [{}]
        for name, formula in operator.arguments.items():
            longer: list[Names] = []
            for scope in scopes:
                longer += ({**scope, name: each} for each in _choices(puzzle, formula, scope))
                if len(actions) + len(longer) > MOST_MOVES:
                    cause = f"at most {MOST_MOVES:,} actions are allowed, counting each argument"
                    raise InputError(cause, formula.path)
            scopes = longer
        for scope in scopes:
            action = GroundAction(operator.label(scope.values()), operator, scope)
            if actions.setdefault(action.label, action).arguments != scope:
                cause = f"two choices of arguments are both written {action.label}"
                raise InputError(cause, ("actions", operator.name, "for"))
    return actions


def is_goal(puzzle: PlanPuzzle, state: State) -> bool:
    return bool(evaluate(puzzle.goal_test, puzzle.givens | state, puzzle.declared.definitions))


def broken_rule(puzzle: PlanPuzzle, state: State) -> str | None:
    return puzzle.invariants.violation(puzzle.givens | state)


def take(puzzle: PlanPuzzle, action: GroundAction, state: State) -> Transition | str:
    """The action's outcome in this state, or why it cannot be taken."""
    names, definitions = puzzle.givens | state, puzzle.declared.definitions
    if not evaluate(action.operator.when, names, definitions, action.arguments):
        return "is not allowed there"
    if isinstance(outcome := apply(puzzle, action, state), str):
        return outcome
    return broken_rule(puzzle, outcome.state) or outcome


def apply(puzzle: PlanPuzzle, action: GroundAction, state: State) -> Transition | str:
    """Carry out the effects of an action whose condition holds. All read the state before it."""
    names, definitions = puzzle.givens | state, puzzle.declared.definitions
    after, written = dict(state), list[tuple[str, tuple[int, ...], Any]]()
    for effect in action.operator.effects:
        name, extent = effect.variable, puzzle.extents[effect.variable]
        indices = _inside(evaluate(effect.indices, names, definitions, action.arguments), extent)
        if indices is None:
            return f"sets an item that {name} does not have"
        value = evaluate(effect.value, names, definitions, action.arguments)
        value = _fitted(value, extent._replace(shape=extent.shape[len(indices) :]))
        if value is None:
            return f"takes {name} out of its range"
        after[name] = with_item(after[name], indices, value)
        written.append((name, indices, value))
    for name, indices, value in written[:-1]:
        if with_item(after[name], indices, value) != after[name]:
            return f"gives one item of {name} two different values"
    price = evaluate(action.operator.cost, names, definitions, action.arguments)
    if not isinstance(price, int) or price < 0:
        return "has no cost from 0 up"
    return Transition(action.label, int(price), after)


def _choices(puzzle: PlanPuzzle, formula: Definition, scope: Names) -> Any:
    choices = plainly({**puzzle.givens, **scope}, puzzle.declared.definitions)(formula)
    if not isinstance(choices, tuple | str | dict):
        raise InputError("should give a list of the argument's values, as range(3)", formula.path)
    return choices


def _inside(indices: Any, extent: Extent) -> tuple[int, ...] | None:
    """The indices counted from 0, unless one is outside the shape."""
    if indices is None or len(indices) > len(extent.shape):
        return None
    pairs = list(zip(indices, extent.shape, strict=False))
    if all(isinstance(index, int) and -length <= index < length for index, length in pairs):
        return tuple(index % length for index, length in pairs)
    return None


def _fitted(value: Any, extent: Extent) -> Any:
    """The value with 1 and 0 for true and false, or None if it is not of this range and shape."""
    numbers = _numeric(value)
    return numbers if extent.admits(numbers) else None


def _numeric(item: Any) -> Any:
    if isinstance(item, tuple):
        return tuple(map(_numeric, item))
    return int(item) if isinstance(item, int) else item


def _action_named(puzzle: PlanPuzzle, label: str) -> GroundAction | None:
    return ground_actions(puzzle).get(label) or _by_bare_label(puzzle).get(_bare(label))


@per_puzzle
def _by_bare_label(puzzle: PlanPuzzle) -> dict[str, GroundAction]:
    return {_bare(label): action for label, action in ground_actions(puzzle).items()}


def _bare(label: str) -> str:
    """Other programs write `move(0,2)`, `fill()` and `go('north')`."""
    return re.sub(r"""[\s'"]|\(\s*\)$""", "", label)
