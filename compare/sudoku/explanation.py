"""Explains a sudoku by the steps that a player would take."""

from __future__ import annotations

from ...models.problem import Unfinished
from ...models.sudoku import Sudoku
from ...models.sudoku.rules.names import cell_names
from ...models.sudoku.tuned.implied import IMPLIED
from ...solvers.run import Run
from ...solvers.sudoku.logic import rate
from ..explain import conflicts
from ..explain.explanation import Explanation

TASK = "unique"


def explain(puzzle: Sudoku, told: Explanation, run: Run) -> None:
    names = cell_names(puzzle.size)
    grids = [[digit for row in each["grid"] for digit in row] for each in told.result.solutions]
    if not grids:
        givens = [f"{cell} = {digit}" for cell, digit in puzzle.givens.items()]
        labels = [*map(str, puzzle.rules), *givens]
        told.narrow(conflicts.among_labels(puzzle, labels, run, ignored=[IMPLIED]))
    elif len(grids) > 1:
        told.steps = []
        told.differences = [name for name, a, b in zip(names, *grids, strict=True) if a != b]
        first, second = (each.get("values", {}) for each in told.result.solutions)
        told.differences += [name for name in first if first[name] != second[name]]
    else:
        rating = rate(puzzle, timeout=max(run.seconds_left, 0))
        told.steps = [step.to_data() for step in rating.steps]
        if rating.status == "rated":
            hardest = f"the hardest step is {rating.hardest}"
            told.notes.append(f"Rating {rating.rating}{rating.scale_note}; {hardest}.")
        elif rating.status == "unsupported":
            told.notes.append(f"There are no steps for a player: {rating.reason}.")
        elif rating.scale == "kenzan_variant" and run.seconds_left > 0:
            told.notes.append(f"The steps stop short: {rating.reason}.")
        else:
            raise Unfinished(rating.reason)
