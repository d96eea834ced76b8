"""Any installed MiniZinc solver, run on the exported model."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from ....models.core.model import FrozenModel
from ....models.problem import Problem, Task
from ...run import Run
from ...voice import Voice
from ..driver import Assignment, GeneralSolver


@dataclass(frozen=True)
class MiniZinc(GeneralSolver):
    """Any installed MiniZinc solver, on the exported model."""

    solver: str = "gecode"
    workers: Annotated[int, Field(ge=1, le=256)] = 1
    free_search: bool = False

    def voice(self) -> Voice:
        return Voice((type(self), self.solver.lower().rpartition(".")[2]), self.relies_on)

    def refusal(self, puzzle: Problem, task: Task) -> str | None:
        from .installed import absence

        return super().refusal(puzzle, task) or absence(self.solver)

    def impractical(self, puzzle: Problem, task: Task) -> str | None:
        return "it is a program of its own, which another machine may lack"

    def outside_version(self) -> str:
        from .installed import absence, backend

        return absence(self.solver) or backend(self.solver).version

    def prepare(self, puzzle: Problem, task: Task) -> None:
        from . import session  # noqa: F401

    def assignments(self, model: FrozenModel, run: Run, limit: float) -> Iterator[Assignment]:
        from .session import Session

        model = replace(model, objective=None)
        return Session(model, run, self.solver, self.workers, self.free_search).answers(limit)

    def improvements(self, model: FrozenModel, run: Run) -> Iterator[Assignment]:
        from .session import Session

        return Session(model, run, self.solver, self.workers, self.free_search).improvements()
