"""Turns a puzzle's series of bounded models into one model, for export.

Where the series is open-ended, only solving can tell how much of it matters.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from ...models.core.model import FrozenModel
from ...models.errors import InputError
from ...models.export.whole import NO_SOLUTION, WholeModel, union
from ...models.problem import Problem, Stage, Task, Unfinished
from ..run import Run
from ..solving import checked_task, solve
from .cpsat import CpSat
from .driver import Assignment

PATIENCE_SECONDS = 60

Part = tuple[FrozenModel, Assignment]


def whole_model(
    puzzle: Problem, task: Task | None = None, timeout: float = PATIENCE_SECONDS
) -> WholeModel:
    """A model that answers the task as the puzzle does, or an `InputError` that says why not."""
    task = checked_task(puzzle, task)
    aim: Task = "best" if task == "best" else "all"
    name = puzzle.name or f"this {puzzle.kind}"
    try:
        if reason := puzzle.ill_posed("all" if puzzle.counts_cheapest else aim):
            raise Unfinished(reason)
        model, note = _whole(puzzle, Run(puzzle, aim, timeout))
    except Unfinished as stop:
        raise InputError(f"no single model holds the solutions of {name}: {stop}") from None
    notes = [f"Kenzan's model of {name}, for the task {task}.", note]
    if model.objective and model.objective.scale != 1:
        notes.append(f"The objective is the cost times {model.objective.scale}, to keep it whole.")
    if model.objective:
        notes.append("To list or count solutions, export it for the task count, with no objective.")
    if not model.determined:
        notes.append("Solutions that agree on the answer variables are one and the same.")
    return WholeModel(model, tuple(notes))


def _whole(puzzle: Problem, run: Run) -> tuple[FrozenModel, str]:
    series = puzzle.stages(run.task, puzzle.encodings[0])
    if (first := next(series, None)) is None:
        return NO_SOLUTION, "The puzzle is ruled out before any search, so this has no solution."
    stages = chain([first], series)
    if puzzle.counts_cheapest:
        return _cheapest_only(puzzle, stages, run)
    if run.task != "best":
        stages = (replace(s, model=s.model.without_objective()[0]) for s in stages)
    if first.beyond is None:
        return next(stages).model, "Its solutions are exactly the puzzle's."
    if run.task == "best":
        note = "The horizon is long enough that nothing beyond it beats a solution within it."
        return _joined(list(_until_unbeaten(stages, run)), note)
    note = "The horizon is the puzzle's own limit, so its solutions are exactly the puzzle's."
    return _joined(list(_with_solutions((stage.model for stage in stages), run)), note)


def _cheapest_only(puzzle: Problem, stages: Iterable[Stage], run: Run) -> tuple[FrozenModel, str]:
    proof = solve(puzzle, task="best", timeout=max(run.seconds_left, 0))
    if not proof.complete:
        raise Unfinished(f"the horizon is the least cost, which stays unproved ({proof.reason})")
    if proof.cost is None:
        return NO_SOLUTION, "Kenzan proved that no horizon has a solution, so this has none."
    cost, models = int(proof.cost), list[FrozenModel]()
    for stage in stages:
        run.tick()
        assert stage.model.objective is not None
        if cost in stage.model.domains[stage.model.objective.variable]:
            models.append(replace(stage.model.with_cost("==", cost), objective=None))
        if stage.beyond is None or stage.beyond > cost:
            break
    note = (
        f"The horizon is a cost of exactly {cost}, which Kenzan proved to be the least, "
        "so its solutions are exactly the puzzle's cheapest plans."
    )
    if len(models) == 1:
        return models[0], note
    return _joined(list(_with_solutions(models, run)), note)


def _until_unbeaten(stages: Iterable[Stage], run: Run) -> Iterator[Part]:
    costs = []
    for stage in stages:
        for model, values in _with_solutions([stage.model], run):
            assert model.objective is not None
            costs.append(values[model.objective.variable])
            yield model, values
        if costs and stage.beyond is not None and min(costs) <= stage.beyond:
            return


def _with_solutions(models: Iterable[FrozenModel], run: Run) -> Iterator[Part]:
    for model in models:
        if (values := next(CpSat().assignments(model, run, 1), None)) is not None:
            yield model, values


def _joined(parts: list[Part], note: str) -> tuple[FrozenModel, str]:
    if not parts:
        return NO_SOLUTION, "Kenzan proved that no horizon has a solution, so this has none."
    if len(parts) == 1:
        return parts[0][0], note
    return union(parts), f"{note} It has a part for each range of lengths; partN picks one."
