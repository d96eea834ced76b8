"""A model that has no board: its variables, or their values, above its rules."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ...models.problem import Problem, Solution
from ..palette import ANSWER, INK
from ..shapes import shortened
from .layout import paragraphs
from .sketch import Sketch, own_rules

_WIDTH = 480
_MOST_LINES = 60


def sketch(problem: Problem, solution: Solution | None) -> Sketch:
    lines = list(_ranges(problem) if solution is None else _values(solution["values"]))
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES:] = [f"and {len(lines) - _MOST_LINES:,} more lines"]
    colour = INK if solution is None else ANSWER
    board = paragraphs([shortened(line, 400) for line in lines], _WIDTH, 15, colour)
    aims = {aim: getattr(problem, aim, None) for aim in ("minimize", "maximize")}
    return Sketch(board, own_rules(problem) + [f"{k}: {v}" for k, v in aims.items() if v])


def _ranges(problem: Problem) -> Iterator[str]:
    for name, variable in getattr(problem, "variables", {}).items():
        shape = "".join(f"[{length}]" for length in variable.shape)
        yield f"{name}{shape} from {variable.min} to {variable.max}"


def _values(values: dict[str, Any]) -> Iterator[str]:
    for name, value in values.items():
        if isinstance(value, list) and isinstance(value[0], list):
            yield from (f"{name}[{index}] = {row}" for index, row in enumerate(value))
        else:
            yield f"{name} = {value}"
