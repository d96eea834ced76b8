"""The `search` solver, which answers every task with one resumable search."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from ....models.core.model import FrozenModel, Model
from ....models.problem import Problem, Task
from ....models.verification import as_problem
from ...run import Run
from ..driver import Assignment, GeneralSolver
from .strategy import Branching, Restarts, Strategy

# After this many improvements in a row the cost may be creeping, so its range is halved.
_PATIENCE = 32


@dataclass(frozen=True)
class Search(GeneralSolver):
    """Hand-written propagation and backtracking over any model, compiled with Numba."""

    branching: Branching = "dom_wdeg"
    restarts: Restarts | None = None

    def prepare(self, puzzle: Problem, task: Task) -> None:
        _load_engine()

    def assignments(self, model: FrozenModel, run: Run, limit: float) -> Iterator[Assignment]:
        from .machine import Machine

        model = replace(model, objective=None, determined=model.determined or limit <= 1)
        return Machine(model, run, self._strategy(run)).solutions()

    def count(self, model: FrozenModel, run: Run) -> Iterator[int]:
        from .machine import Machine

        return Machine(replace(model, objective=None), run, self._strategy(run)).counts()

    def improvements(self, model: FrozenModel, run: Run) -> Iterator[Assignment]:
        from .machine import Machine

        assert model.objective is not None
        machine = Machine(replace(model, determined=True), run, self._strategy(run))
        # A loss is the cost, negated if need be so that less is better.
        cost, sign = model.objective.variable, -1 if model.objective.maximize else 1
        floor, ceiling = sorted(sign * model.domains[cost][end] for end in (0, -1))
        asked = ceiling
        while floor <= ceiling:
            machine.start_over(*sorted((sign * floor, sign * asked)))
            for streak, values in enumerate(machine.solutions(), 1):
                yield values
                asked = ceiling = sign * values[cost] - 1
                if ceiling < floor:
                    return
                if streak == _PATIENCE:
                    asked = (floor + ceiling) // 2
                    break
                machine.hold_cost(*sorted((sign * floor, sign * asked)))
            else:
                floor, asked = asked + 1, ceiling
                run.bound = sign * floor

    def _strategy(self, run: Run) -> Strategy:
        return Strategy(self.branching, self.restarts, run.seed)


@cache
def _load_engine() -> None:
    """Compile the kernels, or load them, by running them on a model with nothing in it."""
    from .machine import Machine

    empty = Model()
    run = Run(as_problem(empty), "count")
    run.reserve(0)
    sum(Machine(empty.freeze(), run).counts())
