"""A model built in Python, as something to solve."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any, ClassVar

from ..core.completion import Completion, complete
from ..core.model import FrozenModel
from ..errors import brief
from ..problem import Cost, Problem, Solution, Stage, Task
from ..rules import Rule


class _Witnessed(dict[str, Any]):
    """A solution that remembers the variables outside the answer, so checking it is no search."""

    witness: Sequence[int]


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
    def has_two_sides(self) -> bool:
        return False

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
        return self._completion(solution).broken

    def cost(self, solution: Solution) -> Cost | None:
        if (objective := self.model.objective) is None:
            return None
        value = self._completion(solution).values[objective.variable]
        return value if objective.scale == 1 else Decimal(value) / objective.scale

    @cached_property
    def _answer(self) -> dict[str, int]:
        return {self.model.names[index]: index for index in self.model.answer}

    def _decode(self, values: Sequence[int]) -> Solution:
        solution = _Witnessed(values={name: values[index] for name, index in self._answer.items()})
        solution.witness = tuple(values[: len(self.model.domains)])
        return solution

    def _completion(self, solution: Solution) -> Completion:
        known = {index: solution["values"][name] for name, index in self._answer.items()}
        return complete(self.model, known, getattr(solution, "witness", None))
