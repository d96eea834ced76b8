"""The schema of `kind: plan`."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from ..declared.parameterised import Parameterised
from ..declared.variables import Bound, Extent, Shape, Variable, extents_of, plainly
from ..errors import InputError, brief, validated
from ..fields import Text, Whole
from ..language.declared import Declared
from ..language.parse.definitions import Definition, expression
from ..rules import Rule, RuleInfo
from .actions import ActionField, Operator, Source, parsed

MAX_MOVES = RuleInfo("max_moves", "a number", "A plan has at most this many actions")
LENGTH = "length"

_Moves = Annotated[Whole, Field(ge=0, le=10**9)]


class StateVariable(BaseModel):
    """An integer or an array of them, and its value at the start. One number fills an array."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    min: Bound
    max: Bound
    shape: Shape = ()
    start: Source

    @property
    def variable(self) -> Variable:
        return Variable(min=self.min, max=self.max, shape=self.shape)


class PlanPuzzle(Parameterised):
    """Take actions from the start until the goal holds.

    A solution is `{"actions": ["move(0, 2)", ...]}`. A rule holds in every state on the way, unless
    it reads `length`: that one is about the finished plan.
    """

    kind: Literal["plan"] = "plan"  # pyright: ignore[reportIncompatibleVariableOverride]
    state: dict[
        Text, Annotated[StateVariable, BeforeValidator(lambda v: validated(StateVariable, v))]
    ]
    actions: dict[Text, ActionField]
    goal: Source

    counts_cheapest: ClassVar[bool] = True

    @cached_property
    def extents(self) -> dict[str, Extent]:
        """Each state variable's range and shape, as numbers."""
        variables = {name: each.variable for name, each in self.state.items()}
        return extents_of(variables, plainly(self.givens, self.declared.definitions), "state")

    @cached_property
    def starts(self) -> dict[str, Definition]:
        return {n: expression(each.start, "state", n, "start") for n, each in self.state.items()}

    @cached_property
    def operators(self) -> tuple[Operator, ...]:
        return tuple(parsed(name, action, self.state) for name, action in self.actions.items())

    @cached_property
    def goal_test(self) -> Definition:
        return expression(self.goal, "goal")

    @cached_property
    def max_moves(self) -> int | None:
        limits = (
            validated(_Moves, rule.value, "rules", index, rule.name)
            for index, rule in enumerate(self.rules)
            if rule.name == MAX_MOVES.name and not rule.function
        )
        return min(limits, default=None)

    @cached_property
    def invariants(self) -> Declared:
        """The rules that hold in every state."""
        return self.declared_among([r for r in self.declared.rules if not self._reads_length(r)])

    @property
    def constrains_length(self) -> bool:
        """Whether some rule reads `length`, and so may call for a plan that goes the long way."""
        return len(self.invariants.rules) < len(self.declared.rules)

    def with_length(self, names: Mapping[str, Any], length: Any) -> dict[str, Any]:
        """What rules see of a finished plan: these names of its last state, and its length."""
        return ({LENGTH: length} if self.constrains_length else {}) | self.givens | dict(names)

    def check(self) -> None:
        for name in self.extents.keys() & self.givens.keys():
            cause = f"the name {name!r} is taken by a parameter; choose another"
            raise InputError(cause, ("state", name))
        if self.max_moves is None and self.constrains_length:
            rule = next(each for each in self.declared.rules if self._reads_length(each))
            cause = f"{brief(str(rule))} reads the plan's length, and so needs the rule max_moves"
            raise InputError(cause, ("rules", self.rules.index(rule)))

    def names_to_draw(self) -> list[str]:
        return [*self.givens, *self.state]

    def summary(self) -> str:
        return self.sizes() or f"{sum(each.size for each in self.extents.values())} state variables"

    def _reads_length(self, rule: Rule) -> bool:
        is_users_own = LENGTH in (*self.givens, *self.state)
        return not (rule.function or is_users_own) and LENGTH in self.declared.read_by(rule)
