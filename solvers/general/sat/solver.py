"""The `sat` solver, which answers every task by asking one session."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from importlib.util import find_spec
from typing import TYPE_CHECKING

from ....models.core.model import FrozenModel
from ....models.problem import Problem, Task
from ...run import Run
from ..driver import Assignment, GeneralSolver

if TYPE_CHECKING:
    from .session import Session


def absence() -> str | None:
    """What to do about it, if there is no SAT solver."""
    return None if find_spec("pysolvers") else "it needs the extra `sat`: pip install python-sat"


@dataclass(frozen=True)
class Sat(GeneralSolver):
    """The SAT solver CaDiCaL, on the model translated into clauses."""

    lazy: bool = True

    def refusal(self, puzzle: Problem, task: Task) -> str | None:
        return super().refusal(puzzle, task) or absence()

    def outside_version(self) -> str:
        from importlib.metadata import version

        return absence() or f"CaDiCaL 1.9.5, from python-sat {version('python-sat')}"

    def prepare(self, puzzle: Problem, task: Task) -> None:
        from . import session  # noqa: F401

    def assignments(self, model: FrozenModel, run: Run, limit: float) -> Iterator[Assignment]:
        return self._session(model, run).answers()

    def improvements(self, model: FrozenModel, run: Run) -> Iterator[Assignment]:
        return self._session(model, run).improvements()

    def _session(self, model: FrozenModel, run: Run) -> Session:
        from .session import Session

        return Session(model, run, lazy=self.lazy)
