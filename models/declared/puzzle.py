"""The schema of `kind: model`: variables and rules, declared in a file."""

from __future__ import annotations

from functools import cached_property
from typing import Literal

from ..errors import InputError
from ..fields import Text
from ..language.parse.definitions import Definition, expression
from ..problem import Task
from .parameterised import Parameterised
from .variables import Extent, VariableField, extents_of, plainly


class CustomPuzzle(Parameterised):
    """Any puzzle over integer variables."""

    kind: Literal["model"] = "model"  # pyright: ignore[reportIncompatibleVariableOverride]
    variables: dict[Text, VariableField]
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

    @cached_property
    def extents(self) -> dict[str, Extent]:
        """Each variable's range and shape, as numbers."""
        return extents_of(self.variables, plainly(self.givens, self.declared.definitions))

    @cached_property
    def answer(self) -> dict[str, Extent]:
        """The variables that a solution gives."""
        return {name: each for name, each in self.extents.items() if self.variables[name].answer}

    @cached_property
    def hidden(self) -> dict[str, Extent]:
        """The variables that only have to exist."""
        return {name: each for name, each in self.extents.items() if name not in self.answer}

    def check(self) -> None:
        for name in self.extents:
            if name in self.givens:
                cause = f"the name {name!r} is taken by a parameter; choose another"
                raise InputError(cause, ("variables", name))
        if self.minimize is not None and self.maximize is not None:
            raise InputError("give minimize or maximize, not both", ("maximize",))

    def names_to_draw(self) -> list[str]:
        return [*self.givens, *self.variables]

    def summary(self) -> str:
        return self.sizes() or f"{sum(each.size for each in self.extents.values())} variables"
