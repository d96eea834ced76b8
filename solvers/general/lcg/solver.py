"""The `lcg` solver, which answers every task by asking one session."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING, Literal

from ....models.core.model import FrozenModel, Model
from ....models.problem import Problem, Task, Unfinished
from ....models.verification import as_problem
from ...run import Run
from ..driver import Assignment, GeneralSolver

if TYPE_CHECKING:
    from .session import Session

# After this many improvements in a row the cost may be creeping, so each next one asks for more.
_PATIENCE = 8


@dataclass(frozen=True)
class Lcg(GeneralSolver):
    """Hand-written propagation that learns a clause from each conflict, compiled with Numba."""

    branching: Literal["activity", "order", "mixed"] = "mixed"
    restarts: Literal["adaptive", "luby", "geometric", "none"] = "adaptive"
    compiled: bool = True

    def prepare(self, puzzle: Problem, task: Task) -> None:
        _load_engine(self.compiled)

    def session(self, model: FrozenModel, run: Run) -> Session:
        """The model, posted once, for many questions. Its objective is ignored."""
        from .session import Session

        return Session(
            model, run, compiled=self.compiled, branching=self.branching, restarts=self.restarts
        )

    def assignments(self, model: FrozenModel, run: Run, limit: float) -> Iterator[Assignment]:
        return self.session(replace(model, objective=None), run).answers()

    def improvements(self, model: FrozenModel, run: Run) -> Iterator[Assignment]:
        assert model.objective is not None
        session, cost = self.session(model, run), model.objective.variable
        # A loss is the cost, negated if need be so that less is better.
        sign = -1 if model.objective.maximize else 1

        def loses_at_least(loss: int) -> int:
            return (
                session.at_least(cost, loss) if sign > 0 else session.at_least(cost, 1 - loss) ^ 1
            )

        def floor() -> int:
            return min(sign * end for end in session.proved_range(cost))

        best, streak, leap = 0, 0, []
        try:
            while (values := session.solve(leap)) is not None or session.core:
                if values is None:
                    session.forbid(leap)
                    streak, leap = 0, []
                    continue
                yield values
                best, streak = sign * values[cost], streak + 1
                session.stay_near_solutions()
                session.forbid([loses_at_least(best)])
                if streak > _PATIENCE:
                    gain = min(2 ** (streak - _PATIENCE), (best - floor()) // 2)
                    leap = [loses_at_least(best - gain) ^ 1]
        except Unfinished:
            run.bound = sign * floor()
            raise


@cache
def _load_engine(compiled: bool) -> None:
    """Compile the kernels, or load them, by running them on a model with nothing in it."""
    empty = Model()
    run = Run(as_problem(empty), "one")
    run.reserve(0)
    Lcg(compiled=compiled).session(empty.freeze(), run).solve()
