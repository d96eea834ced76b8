"""A model as its variables' ranges or values, above its rules and its objective."""

from __future__ import annotations

from ...models.problem import Problem, Solution
from ..pictures import values
from ..pictures.sketch import Sketch


def sketch(problem: Problem, solution: Solution | None) -> Sketch:
    ranges = [
        f"{name}{''.join(f'[{n}]' for n in variable.shape)} from {variable.low} to {variable.high}"
        for name, variable in getattr(problem, "extents", {}).items()
    ]
    drawn = values.sketch(problem, solution, ranges)
    aims = {aim: getattr(problem, aim, None) for aim in ("minimize", "maximize")}
    return Sketch(drawn.board, [*drawn.captions, *(f"{k}: {v}" for k, v in aims.items() if v)])
