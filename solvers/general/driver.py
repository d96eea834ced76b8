"""Takes any general solver through a problem's series of models, for every task."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from ...models.core.checkpoints import watched
from ...models.core.model import FrozenModel
from ...models.errors import unknown
from ...models.problem import Cost, Problem, Stage, Task, Unfinished
from ..protocol import Solver
from ..run import Run

Assignment = Sequence[int]

# A solver sets this key of `stats` where numbers are too large for it to be trusted alone.
LARGE_NUMBERS = "large_numbers"


@dataclass(frozen=True)
class GeneralSolver(Solver[Problem]):
    """A solver that reads the model, and so takes every kind and every rule."""

    encoding: str | None = None

    rules = None
    relies_on = frozenset({"model"})

    @abstractmethod
    def assignments(self, model: FrozenModel, run: Run, limit: float) -> Iterator[Assignment]:
        """Solutions that differ in the answer, ignoring the objective; at most `limit` are read."""

    def improvements(self, model: FrozenModel, run: Run) -> Iterator[Assignment]:
        """Solutions, each better than the last. Running out proves the last one optimal.

        This may set `run.bound` to a value of the objective that no solution of the model beats.
        """
        bounded = model
        while (values := next(self.assignments(bounded, run, 1), None)) is not None:
            yield values
            bounded = better_than(model, _cost(model, values))

    def count(self, model: FrozenModel, run: Run) -> Iterator[int]:
        """The number of solutions, in batches as they are found."""
        return (1 for _ in self.assignments(model, run, run.wanted))

    def refusal(self, puzzle: Problem, task: Task) -> str | None:
        if self.encoding not in (None, "default", *puzzle.encodings):
            return unknown(f"{puzzle.kind} encoding", self.encoding, puzzle.encodings)
        return super().refusal(puzzle, task)

    def solve(self, puzzle: Problem, run: Run) -> None:
        stages = watched(puzzle.stages(run.task, self.encoding or puzzle.encodings[0]), run.tick)
        if run.task == "best":
            self._optimise(stages, run)
        elif puzzle.counts_cheapest and run.task != "one":
            self._list_cheapest(stages, run)
        else:
            self._list(map(without_objective, stages), run)

    def _list(self, stages: Iterator[Stage], run: Run) -> None:
        for stage in stages:
            if run.task == "count":
                for batch in self.count(stage.model, run):
                    run.counted(batch)
            else:
                run.take(map(stage.decode, self.assignments(stage.model, run, run.wanted)))
            if run.wanted <= 0:
                return

    def _optimise(self, stages: Iterator[Stage], run: Run) -> None:
        best: int | None = None
        for stage in stages:
            model = stage.model if best is None else better_than(stage.model, best)
            run.bound = None
            try:
                for values in self._descend(model, run):
                    run.found(stage.decode(values))
                    if model.objective is None:
                        return
                    best = _cost(model, values)
            except Unfinished:
                run.bound = _bound(stage, best, _own_bound(model, run))
                raise
            if best is not None and model.determined:  # other variables may allow another cost
                run.confirm_cost(_unscaled(best, model))
            if best is not None and is_final(stage, best):
                return
            run.bound = _bound(stage, best)

    def _list_cheapest(self, stages: Iterator[Stage], run: Run) -> None:
        best: int | None = None
        holders: list[Stage] = []  # the stages that have a solution of the best cost
        for stage in stages:
            cost = _only_cost(stage.model)
            if best is None and cost is not None and is_final(stage, cost + 1):
                self._list(iter([stage]), run)
                if run.count:
                    return
                continue
            model = stage.model if best is None else better_than(stage.model, best + 1)
            if costs := [_cost(model, values) for values in self._descend(model, run)]:
                holders = [*holders, stage] if costs[-1] == best else [stage]
                best = costs[-1]
            if best is not None and is_final(stage, best + 1):
                break
        if best is not None:
            self._list((replace(s, model=s.model.with_cost("==", best)) for s in holders), run)

    def _descend(self, model: FrozenModel, run: Run) -> Iterator[Assignment]:
        if model.objective and _only_cost(model) is None:
            yield from self.improvements(model, run)
        elif (values := next(self.assignments(model, run, 1), None)) is not None:
            yield values


def better_than(model: FrozenModel, cost: int) -> FrozenModel:
    assert model.objective is not None
    if model.objective.maximize:
        return model.with_cost(">=", cost + 1)
    return model.with_cost("<=", cost - 1)


def without_objective(stage: Stage) -> Stage:
    model, restore = stage.model.without_objective()
    return Stage(model, lambda values: stage.decode(restore(values)), stage.beyond)


def _own_bound(model: FrozenModel, run: Run) -> int | None:
    """What the solver has proved of the model's objective, or else what its domain shows."""
    if model.objective is None:
        return None
    best_end = model.domains[model.objective.variable][-1 if model.objective.maximize else 0]
    return best_end if run.bound is None else int(run.bound)


def _bound(stage: Stage, *limits: int | None) -> Cost | None:
    """A cost that nothing beats, given limits on what this stage and the earlier ones hold."""
    objective = stage.model.objective
    known = [limit for limit in (*limits, stage.beyond) if limit is not None]
    if objective is None or not known or (objective.maximize and stage.beyond is not None):
        return None
    return _unscaled(max(known) if objective.maximize else min(known), stage.model)


def _unscaled(cost: int, model: FrozenModel) -> Cost:
    assert model.objective is not None
    return cost if model.objective.scale == 1 else Decimal(cost) / model.objective.scale


def is_final(stage: Stage, cost: int) -> bool:
    """Whether no later stage has a solution better than this cost."""
    assert stage.model.objective is not None
    return stage.beyond is None or (not stage.model.objective.maximize and cost <= stage.beyond)


def _cost(model: FrozenModel, values: Assignment) -> int:
    assert model.objective is not None
    return values[model.objective.variable]


def _only_cost(model: FrozenModel) -> int | None:
    """The cost of all the model's solutions, if they can have only one."""
    costs = model.domains[model.objective.variable] if model.objective else ()
    return costs[0] if len(costs) == 1 else None
