"""A declared plan as a `Plan`: its expressions are translated once, and posted at each step."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ..core.arrays import Array
from ..core.checkpoints import checkpoint
from ..core.expressions import Expr, Value, Var, all_of, any_of, bounds, if_else, negation
from ..core.model import Model
from ..core.plan import Plan, substituted
from ..declared.model import add_variables
from ..declared.parameters import entries
from ..errors import InputError
from ..language.parse.definitions import Definition, Names
from ..language.translate.translator import Translator
from ..language.translate.values import Breaks, Fails, describe, sequence
from ..puzzle import per_puzzle
from .actions import Effect, Operator
from .puzzle import PlanPuzzle


@dataclass(frozen=True, eq=False)
class TranslatedAction:
    """An action with its arguments fixed. `effects` are by the state variable's index."""

    label: str
    when: Value
    effects: dict[int, Value]
    cost: Value


class System:
    """The start, the actions and the goal, as expressions over one state's variables."""

    def __init__(self, puzzle: PlanPuzzle) -> None:
        self.model, definitions = Model(), puzzle.declared.definitions
        variables = {name: each.variable for name, each in puzzle.state.items()}
        self.arrays = add_variables(self.model, variables, puzzle.givens, definitions)
        self.variables: list[Var] = [v for _, v in entries(tuple(self.arrays.values()))]
        self._constants = Translator(puzzle.givens, definitions)
        self._translator = Translator(puzzle.givens | self.arrays, definitions)
        self.start = [n for name, each in puzzle.starts.items() for n in self._start(name, each)]
        self.actions = [each for operator in puzzle.operators for each in self._actions(operator)]
        self.goal: Value = False
        with suppress(Breaks):
            self.goal = self._translator.condition(puzzle.goal_test, {})

    def _start(self, name: str, formula: Definition) -> list[int]:
        value, _ = self._constants.value(formula, {})
        if isinstance(value, int):
            return [int(value) for _ in entries(self.arrays[name])]
        return [int(number) for _, number in entries(value)]

    def _actions(self, operator: Operator) -> list[TranslatedAction]:
        """Where Python would raise, as on an index outside a list, the action is forbidden."""
        made: dict[str, TranslatedAction] = {}
        failure: Fails | None = None
        for number, scope in enumerate(self._scopes(list(operator.arguments.items()), {})):
            checkpoint(number)
            try:
                with suppress(Breaks):
                    if action := self._action(operator, scope):
                        made[action.label] = action
            except Fails as error:
                failure = error
        if failure and not made:  # then it is a slip
            raise failure
        return list(made.values())

    def _scopes(self, arguments: list[tuple[str, Definition]], scope: Names) -> Iterator[Names]:
        if not arguments:
            yield scope
            return
        (name, formula), *later = arguments
        for choice in sequence(self._constants.value(formula, scope)[0]):
            yield from self._scopes(later, {**scope, name: choice})

    def _action(self, operator: Operator, scope: Names) -> TranslatedAction | None:
        needs = [self._translator.condition(operator.when, scope)]
        if needs[0] is False:
            return None
        writes: dict[int, list[tuple[Value, Value]]] = {}
        for effect in operator.effects:
            for variable, is_hit, value in self._writes(effect, scope, needs):
                for was_hit, earlier in writes.setdefault(variable.index, []):
                    needs.append(any_of((negation(is_hit), negation(was_hit), value == earlier)))
                writes[variable.index].append((is_hit, value))
        effects: dict[int, Value] = {}
        for index, options in writes.items():
            for is_hit, value in options:
                effects[index] = if_else(is_hit, value, effects.get(index, self.variables[index]))
        cost = _whole(self._value(operator.cost, scope, needs), operator.cost)
        if bounds(cost)[1] < 0:
            raise InputError("a cost cannot be negative", operator.cost.path)
        when = all_of((*needs, bounds(cost)[0] >= 0 or cost >= 0))
        label = operator.label(scope.values())
        return None if when is False else TranslatedAction(label, when, effects, cost)

    def _writes(
        self, effect: Effect, scope: Names, needs: list[Value]
    ) -> Iterator[tuple[Var, Value, Value]]:
        """Each variable that the effect may set, the condition that it does, and the value."""
        targets: list[tuple[Any, Value]] = [(self.arrays[effect.variable], True)]
        for written in self._value(effect.indices, scope, needs):
            index = _whole(written, effect.indices)
            if any(not isinstance(part, Array) for part, _ in targets):
                raise InputError(f"too many indices for {effect.variable}", effect.indices.path)
            targets = [
                (item, all_of((is_hit, is_here)))
                for part, is_hit in targets
                for place, item in enumerate(part)
                if (is_here := _is_at(index, place, len(part))) is not False
            ]
            if isinstance(index, Expr) or not targets:
                needs.append(any_of(is_hit for _, is_hit in targets))
        value = self._value(effect.value, scope, needs)
        for part, is_hit in targets:
            yield from ((v, is_hit, item) for v, item in _paired(part, value, effect.value))

    def _value(self, formula: Definition, scope: Names, needs: list[Value]) -> Any:
        value, has_value = self._translator.value(formula, scope)
        needs.append(has_value)
        return value


system_of: Callable[[PlanPuzzle], System] = per_puzzle(System)


def model(puzzle: PlanPuzzle, length: int) -> tuple[Model, Plan[str], Callable[[int], Names]]:
    """The plans of exactly this length, and the state's names after any number of steps."""
    m, system = Model(), system_of(puzzle)
    plan = Plan[str](m, length)
    state = [
        plan.state_var(v.low, v.high, v.name, start=number)
        for v, number in zip(system.variables, system.start, strict=True)
    ]
    own = {id(v): state[v.index] for v in system.variables}
    for action in system.actions:
        effects = [(state[i], substituted(value, own)) for i, value in action.effects.items()]
        plan.action(action.label, effects, when=substituted(action.when, own))
    plan.reach(substituted(system.goal, own))
    m.add(plan.length == length)

    def names_at(time: int) -> Names:
        def at(part: Any) -> Any:
            return tuple(map(at, part)) if isinstance(part, tuple) else plan.at(time, own[id(part)])

        return puzzle.givens | {name: at(array) for name, array in system.arrays.items()}

    for time in range(length) if puzzle.invariants.rules else ():  # `Puzzle` posts them on the last
        puzzle.invariants.post(m, names_at(time))
    costs = {action.label: substituted(action.cost, own) for action in system.actions}
    ends = {end for cost in costs.values() for end in bounds(cost)}
    m.minimize(length * min(ends, default=0) if len(ends) <= 1 else plan.tally(costs))
    return m, plan, names_at


def _is_at(index: Value, place: int, length: int) -> Value:
    """Whether the index picks this place. A negative one counts from the end."""
    low, high = bounds(index)
    return any_of(index == each for each in (place, place - length) if low <= each <= high)


def _paired(target: Any, value: Any, formula: Definition) -> Sequence[tuple[Var, Value]]:
    if not isinstance(target, tuple):
        return [(target, _whole(value, formula))]
    if not isinstance(value, tuple) or len(value) != len(target):
        given = f"a list of {len(value)}" if isinstance(value, tuple) else describe(value)
        raise InputError(f"expected a list of {len(target)}, not {given}", formula.path)
    return [pair for a, b in zip(target, value, strict=True) for pair in _paired(a, b, formula)]


def _whole(value: Any, formula: Definition) -> Value:
    if not isinstance(value, int | Expr):
        raise InputError(f"expected a whole number, not {describe(value)}", formula.path)
    return value if isinstance(value, Expr) else int(value)
