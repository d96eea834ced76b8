"""A model built in Python, as something to solve."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from ..core.completing import complete
from ..core.model import FrozenModel
from ..errors import brief
from ..problem import Cost, Problem, Solution, Stage, Task
from ..rules import Rule


@dataclass(frozen=True, eq=False)
class BuiltModel(Problem):
    """Its rules are its constraints, so a solution is checked by asking each of them."""

    name: str  # pyright: ignore[reportIncompatibleMethodOverride]
    model: FrozenModel

    kind: ClassVar[str] = "model"  # pyright: ignore[reportIncompatibleMethodOverride]
    rules: ClassVar[tuple[Rule, ...]] = ()  # pyright: ignore[reportIncompatibleMethodOverride]

    @property
    def default_task(self) -> Task:
        return "best" if self.model.objective else "one"

    @property
    def maximizes(self) -> bool:
        return bool(self.model.objective and self.model.objective.maximize)

    def stages(self, task: Task, encoding: str) -> Iterator[Stage]:
        yield Stage(self.model, self._decode)

    def violation(self, solution: Solution) -> str | None:
        values = solution.get("values")
        if not isinstance(values, dict) or values.keys() != self._answer.keys():
            return f"expected values for exactly {brief(list(self._answer))}"
        for name, index in self._answer.items():
            if type(values[name]) is not int or values[name] not in self.model.domains[index]:
                return f"{name} cannot be {brief(values[name])}"
        return complete(self.model, self._known(solution)).broken

    def cost(self, solution: Solution) -> Cost | None:
        if self.model.objective is None:
            return None
        return complete(self.model, self._known(solution)).values[self.model.objective.variable]

    @cached_property
    def _answer(self) -> dict[str, int]:
        return {self.model.names[index]: index for index in self.model.answer}

    def _decode(self, values: Sequence[int]) -> Solution:
        return {"values": {name: values[index] for name, index in self._answer.items()}}

    def _known(self, solution: Solution) -> dict[int, int]:
        return {index: solution["values"][name] for name, index in self._answer.items()}
