"""The schema of `kind: model`: variables and rules, declared in a file."""

from __future__ import annotations

import keyword
import math
from functools import cached_property
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from ..core.expressions import LARGEST
from ..errors import InputError, brief, validated
from ..fields import Text, Whole
from ..language.parse.definitions import RESERVED, Definition, expression
from ..problem import Task
from ..puzzle import Puzzle

MOST_VARIABLES = 100_000
Bound = Annotated[Whole, Field(ge=-LARGEST, le=LARGEST)]


class Variable(BaseModel):
    """An integer from `min` to `max`, or an array of them."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    min: Bound
    max: Bound
    shape: Annotated[tuple[Annotated[Whole, Field(ge=1)], ...], Field(max_length=8)] = ()


class CustomPuzzle(Puzzle):
    """Any puzzle over integer variables."""

    kind: Literal["model"] = "model"  # pyright: ignore[reportIncompatibleVariableOverride]
    variables: dict[Text, Annotated[Variable, BeforeValidator(lambda v: validated(Variable, v))]]
    minimize: Text | None = None
    maximize: Text | None = None

    @property
    def default_task(self) -> Task:
        return self.task or ("best" if self.objective else "one")

    @cached_property
    def objective(self) -> Definition | None:
        """The parsed text under `minimize` or `maximize`."""
        key = "minimize" if self.maximize is None else "maximize"
        return None if getattr(self, key) is None else expression(getattr(self, key), key)

    def check(self) -> None:
        for name, variable in self.variables.items():
            if not name.isidentifier() or keyword.iskeyword(name) or name in RESERVED:
                raise InputError(f"{brief(name)} cannot be a variable's name", ("variables", name))
            if variable.min > variable.max:
                raise InputError("min is above max", ("variables", name))
        if self._size > MOST_VARIABLES:
            raise InputError(f"at most {MOST_VARIABLES:,} variables are allowed", ("variables",))
        if self.minimize is not None and self.maximize is not None:
            raise InputError("give minimize or maximize, not both", ("maximize",))

    def summary(self) -> str:
        return f"{self._size} variables"

    @cached_property
    def _size(self) -> int:
        return sum(math.prod(variable.shape) for variable in self.variables.values())
