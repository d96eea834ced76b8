"""`kind: model`: variables and rules, declared in a file."""

from __future__ import annotations

import keyword
import math
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from ..core.expressions import LARGEST, Value, Var
from ..core.model import Model
from ..errors import InputError, brief, validated
from ..fields import Text, Whole
from ..language.declared import Names
from ..language.definitions import expression
from ..language.functions import FUNCTIONS
from ..language.interpreter import Interpreter
from ..language.values import Breaks
from ..problem import Cost, Solution, Stage, Task
from ..puzzle import Puzzle

MOST_VARIABLES = 100_000
Bound = Annotated[Whole, Field(ge=-LARGEST, le=LARGEST)]


class Variable(BaseModel):
    """An integer from `min` to `max`, or an array of them."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    min: Bound
    max: Bound
    shape: Annotated[tuple[Annotated[Whole, Field(ge=1)], ...], Field(max_length=8)] = ()

    def filled(self, name: str, make: Callable[[str], Any]) -> Any:
        """Nested tuples of this shape, made from each element's name."""

        def fill(prefix: str, shape: tuple[int, ...]) -> Any:
            if not shape:
                return make(prefix)
            return tuple(fill(f"{prefix}[{i}]", shape[1:]) for i in range(shape[0]))

        return fill(name, self.shape)

    def accepts(self, value: Any, depth: int = 0) -> bool:
        if depth == len(self.shape):
            return type(value) is int and self.min <= value <= self.max
        fits = isinstance(value, list | tuple) and len(value) == self.shape[depth]
        return fits and all(self.accepts(item, depth + 1) for item in value)


class CustomPuzzle(Puzzle):
    """Any puzzle over integer variables."""

    kind: Literal["model"] = "model"  # pyright: ignore[reportIncompatibleVariableOverride]
    variables: dict[Text, Annotated[Variable, BeforeValidator(lambda v: validated(Variable, v))]]
    minimize: Text | None = None
    maximize: Text | None = None

    @property
    def default_task(self) -> Task:
        return self.task or ("best" if self._objective else "one")

    @property
    def maximizes(self) -> bool:
        return self.maximize is not None

    def check(self) -> None:
        for name, variable in self.variables.items():
            if not name.isidentifier() or keyword.iskeyword(name) or name in FUNCTIONS:
                raise InputError(f"{brief(name)} cannot be a variable's name", ("variables", name))
            if variable.min > variable.max:
                raise InputError("min is above max", ("variables", name))
        if self._size > MOST_VARIABLES:
            raise InputError(f"at most {MOST_VARIABLES:,} variables are allowed", ("variables",))
        if self.minimize is not None and self.maximize is not None:
            raise InputError("give minimize or maximize, not both", ("maximize",))
        if self._objective:
            self._cost_of(self.blank_names(Model()))

    def summary(self) -> str:
        return f"{self._size} variables"

    def blank_names(self, model: Model) -> Names:
        return {
            name: spec.filled(name, lambda each, spec=spec: model.int_var(spec.min, spec.max, each))
            for name, spec in self.variables.items()
        }

    def stages(self, task: Task, encoding: str) -> Iterator[Stage]:
        model = Model()
        names = self.blank_names(model)
        self.declared.post(model, names)
        if self._objective:
            cost, has_cost = self._cost_of(names)
            model.add(has_cost, label=self._objective)
            (model.maximize if self.maximizes else model.minimize)(cost)

        def read(part: Any, values: Any) -> Any:
            return values[part.index] if isinstance(part, Var) else [read(p, values) for p in part]

        yield Stage(
            model.freeze(),
            lambda values: {"values": {n: read(v, values) for n, v in names.items()}},
        )

    def violation(self, solution: Solution) -> str | None:
        values = solution.get("values")
        if not isinstance(values, dict) or values.keys() != self.variables.keys():
            return f"expected values for exactly {brief(list(self.variables))}"
        for name, variable in self.variables.items():
            if not variable.accepts(values[name]):
                return f"{name} cannot be {brief(values[name])}"
        names = _as_tuples(values)
        try:
            has_cost = not self._objective or self._cost_of(names)[1]
        except InputError:
            has_cost = False
        return self.declared.violation(names) if has_cost else f"{self._objective} has no value"

    def cost(self, solution: Solution) -> Cost | None:
        if not self._objective:
            return None
        cost, _ = self._cost_of(_as_tuples(solution["values"]))
        assert isinstance(cost, int)
        return int(cost)

    @property
    def _objective(self) -> str | None:
        return "maximize" if self.maximizes else "minimize" if self.minimize is not None else None

    @cached_property
    def _size(self) -> int:
        return sum(math.prod(variable.shape) for variable in self.variables.values())

    def _cost_of(self, names: Names) -> tuple[Value, Value]:
        """The objective's value, and the condition that working it out does not raise."""
        assert self._objective
        objective = expression(getattr(self, self._objective), self._objective)
        try:
            return Interpreter(names, self.declared.definitions).number(objective)
        except Breaks:
            return 0, False


def _as_tuples(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _as_tuples(item) for key, item in value.items()}
    return tuple(map(_as_tuples, value)) if isinstance(value, list | tuple) else value
