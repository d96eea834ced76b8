"""A bounded plan: state variables, actions, a start, a goal and a horizon."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from ..errors import InputError, brief
from .constraints import ExactlyOne, Linear
from .constraints.globals import Bundle, Item
from .expressions import Call, Expr, Op, Sum, Value, Var, bounds, negation, total, weighted_sum
from .model import Model

A = TypeVar("A", bound=Hashable)


@dataclass(frozen=True, eq=False)
class _Action:
    when: Value
    effects: dict[int, Value]  # by the state variable's identity


class Plan(Generic[A]):
    """At most `horizon` actions that lead from the start to the goal.

    Declare the state variables and the actions, then call `reach`. A plan ends the first time that
    the goal holds, and two plans differ when their actions do.

        plan = Plan(model, horizon=8)
        x = plan.state_var(0, 20, start=1)
        plan.action("double", [(x, 2 * x)])
        plan.action("less", [(x, x - 1)], when=x > 3)
        plan.reach(x == 13)
        model.minimize(plan.length)
        plan.actions_in(solve(model).solutions[0])
    """

    def __init__(self, model: Model, horizon: int, name: str = "plan") -> None:
        if horizon < 0:
            raise InputError(f"a horizon is a number of steps from 0 up, not {horizon}")
        self.model, self.horizon, self.name = model, horizon, name
        self.length = model.derived_var(0, horizon, f"{name}.length")
        self._timelines: dict[int, list[Var]] = {}  # by the identity of the first
        self._actions: dict[A, _Action] = {}
        self._taken: list[dict[A, Var]] = []
        self._reached = False
        model.register(name, self)

    @property
    def state(self) -> list[Var]:
        """The state variables, in the order in which they were declared."""
        return [timeline[0] for timeline in self._timelines.values()]

    @property
    def actions(self) -> list[A]:
        """The names of the actions, in the order in which they were declared."""
        return list(self._actions)

    def state_var(self, low: int, high: int, name: str | None = None, *, start: Value) -> Var:
        """A part of the state. In actions and in the goal it stands for its value at that time."""
        self._expect(reached=False)
        name = name or f"{self.name}.state{len(self._timelines)}"
        timeline = [
            self.model.derived_var(low, high, f"{name}@{time}") for time in range(self.horizon + 1)
        ]
        self.model.add(timeline[0] == start, f"{self.name}: start")
        self._timelines[id(timeline[0])] = timeline
        return timeline[0]

    def action(self, name: A, effects: Iterable[tuple[Var, Value]], when: Value = True) -> None:
        """An action that sets each of these state variables to its value, and keeps the rest.

        It can be taken only when its condition holds and the new values are in range.
        """
        self._expect(reached=False)
        if name in self._actions:
            raise InputError(f"there is already an action named {brief(name)}")
        changes: dict[int, Value] = {}
        for variable, value in effects:
            if id(variable) not in self._timelines:
                raise InputError(f"{brief(variable)} is not a state variable of this plan")
            if id(variable) in changes:
                raise InputError(f"the action {brief(name)} sets {variable} twice")
            changes[id(variable)] = value
        self._actions[name] = _Action(when, changes)

    def reach(self, goal: Value) -> None:
        """Set the goal, and add the plan to its model."""
        self._expect(reached=False)
        self._reached = True
        resting = [self._add_step(step, goal) for step in range(self.horizon)]
        self.model.add(self.at(self.horizon, goal), f"{self.name}: goal")
        self.model.add(self.length + total(resting) == self.horizon)

    def at(self, time: int, value: Value) -> Value:
        """An expression over the state variables, as it stands after `time` steps."""
        return substituted(value, {now: line[time] for now, line in self._timelines.items()})

    def taken(self, step: int, action: A) -> Var:
        """Whether this is the action at `step`, counted from 0."""
        self._expect(reached=True)
        return self._taken[step][action]

    def tally(self, amounts: Mapping[A, Value]) -> Value:
        """The sum of an amount for each action taken, such as its cost; 0 for those not listed.

        An amount may use the state just before its action.
        """
        self._expect(reached=True)
        limits = [0, *(limit for amount in amounts.values() for limit in bounds(amount))]
        parts = [self.model.derived_var(min(limits), max(limits)) for _ in self._taken]
        for step, (part, taken) in enumerate(zip(parts, self._taken, strict=True)):
            for action, amount in amounts.items():
                self._require(taken[action], part == self.at(step, amount))
            self.model.add((part == 0) | (total(taken[action] for action in amounts) == 1))
        return total(parts)

    def actions_in(self, solution: Mapping[str, Any] | Sequence[int]) -> list[A]:
        """The actions that a solution of the model, or a full assignment, takes."""
        return self.decode(solution["values"] if isinstance(solution, Mapping) else solution)

    def decode(self, values: Mapping[str, Any] | Sequence[int]) -> list[A]:
        """The actions taken, from a solution's `values` or from a full assignment."""
        if not isinstance(values, Mapping):
            return [a for taken in self._taken for a, flag in taken.items() if values[flag.index]]
        actions = self.actions
        numbers = (values[f"{self.name}.step{step}"] for step in range(self.horizon))
        return [actions[number - 1] for number in numbers if number]

    def _add_step(self, step: int, goal: Value) -> Var:
        """Exactly one action, or a rest once the goal holds. Returns whether it is a rest."""
        model = self.model
        taken = {name: model.derived_var() for name in self._actions}
        resting = model.derived_var()
        number = model.int_var(0, len(taken), f"{self.name}.step{step}")
        model.add(ExactlyOne((resting.index, *(flag.index for flag in taken.values()))))
        model.add(number == weighted_sum(enumerate(taken.values(), 1)))
        self._require(resting, self.at(step, goal), f"{self.name}: goal")
        model.add(resting | negation(self.at(step, goal)), f"{self.name}: goal")
        self._taken.append(taken)

        changers: dict[int, list[int]] = {variable: [] for variable in self._timelines}
        for name, action in self._actions.items():
            flag, label = taken[name], f"{self.name}: {name}"
            self._require(flag, self.at(step, action.when), label)
            for variable, value in action.effects.items():
                after = self._timelines[variable][step + 1]
                self._require(flag, after == self.at(step, value), label)
                changers[variable].append(flag.index)
        for variable, timeline in self._timelines.items():
            self._keep(timeline[step], timeline[step + 1], unless=changers[variable])
        return resting

    def _keep(self, before: Var, after: Var, unless: list[int]) -> None:
        kept = self.model.derived_var()
        self.model.add(ExactlyOne((kept.index, *unless)))
        self._require(kept, before == after)

    def _require(self, flag: Var, condition: Value, label: str | None = None) -> None:
        """`flag` implies `condition`. A plan has thousands of equations; each is one constraint."""
        parts = condition.args if isinstance(condition, Call) and condition.op is Op.AND else None
        for part in parts or [condition]:
            equation = _guarded_equation(flag, part)
            self.model.add(flag.implies(part) if equation is None else equation, label)

    def _expect(self, *, reached: bool) -> None:
        if self._reached != reached:
            order = "before" if self._reached else "after"
            raise InputError(f"this comes {order} the plan's one call of reach(goal)")


def _guarded_equation(flag: Var, condition: Value) -> Linear | None:
    if not isinstance(condition, Call) or condition.op is not Op.EQUAL:
        return None
    [side] = condition.args
    if isinstance(side, Var):
        side = Sum((1,), (side,), 0)
    if not isinstance(side, Sum) or 0 in side.weights:
        return None
    own = [term.index for term in side.terms if isinstance(term, Var) and term.owner == flag.owner]
    if len(own) < len(side.terms):
        return None
    return Linear(side.weights, tuple(own), "==", -side.constant, guard=flag.index)


def substituted(value: Value, done: dict[int, Any]) -> Any:
    """`value` with variables replaced by others of the same range.

    `done` gives each one's replacement by its identity, and grows as a memo.
    """
    if not isinstance(value, Expr):
        return value
    if id(value) not in done:
        parts = tuple(substituted(child, done) for child in value.children)
        if isinstance(value, Sum):
            done[id(value)] = Sum(value.weights, parts, value.constant)
        elif isinstance(value, Call):
            done[id(value)] = Call(value.op, parts, value.low, value.high)
        elif isinstance(value, Bundle):
            done[id(value)] = Bundle(value.function, parts)
        elif isinstance(value, Item):
            done[id(value)] = Item(parts[0], value.place, value.low, value.high)
        else:
            assert not parts, f"a plan cannot move a {type(value).__name__} in time"
            done[id(value)] = value
    return done[id(value)]
