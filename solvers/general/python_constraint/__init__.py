"""python-constraint's backtracking solver."""

from __future__ import annotations

import time
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module

from ....models.core.lowering import lower
from ....models.core.model import FrozenModel
from ....models.problem import Problem, Task, Unfinished
from ...run import Run
from ..driver import Assignment, GeneralSolver, better_than
from .narrowing import narrowed

_TRIAL_STEPS = 3000
_TRIAL_CPU_SECONDS = 1  # only for a model so large that each step is slow


class _Trial(Run):
    """A run that ends after a fixed amount of work, however busy the machine is."""

    def __init__(self, puzzle: Problem, task: Task) -> None:
        super().__init__(puzzle, task)
        self.steps, self._deadline = 0, time.thread_time() + _TRIAL_CPU_SECONDS

    def tick(self) -> None:
        self.steps += 1
        if self.steps > _TRIAL_STEPS or time.thread_time() > self._deadline:
            raise Unfinished


@dataclass(frozen=True)
class PythonConstraint(GeneralSolver):
    """python-constraint's backtracking with forward checking, on the model."""

    def impractical(self, puzzle: Problem, task: Task) -> str | None:
        """Size says little about how forward checking will fare, so give it a short trial."""
        self.prepare(puzzle, task)
        try:
            self.solve(puzzle, _Trial(puzzle, task))
        except Unfinished:
            return "too large for forward checking in Python"
        return None

    def prepare(self, puzzle: Problem, task: Task) -> None:
        import_module(".forward_checking", __package__)

    def assignments(self, model: FrozenModel, run: Run, limit: float) -> Iterator[Assignment]:
        from .forward_checking import backtrack

        narrow, widen = narrowed(lower(model, tick=run.tick), run.tick)
        seen: set[tuple[int, ...]] = set()
        for values in map(widen, backtrack(narrow, run)):
            if (answer := tuple([values[v] for v in model.answer])) not in seen:
                seen.add(answer)
                yield values

    def improvements(self, model: FrozenModel, run: Run) -> Iterator[Assignment]:
        """Bisect on the cost, since a step of one at a time could take millions of searches."""
        assert model.objective is not None
        cost, sign = model.objective.variable, -1 if model.objective.maximize else 1
        floor = min(sign * model.domains[cost][0], sign * model.domains[cost][-1])
        best = next(self.assignments(model, run, 1), None)
        if best is None:
            return
        yield best
        while floor < sign * best[cost]:
            middle = (floor + sign * best[cost] + 1) // 2
            found = next(self.assignments(better_than(model, sign * middle), run, 1), None)
            if found is None:
                floor, run.bound = middle, sign * middle
            else:
                yield (best := found)
