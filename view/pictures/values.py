"""The picture of a kind that has none of its own: its keys, or a solution, above its rules."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ...models.problem import Problem, Solution
from ...models.puzzle import Puzzle
from ..palette import ANSWER, INK
from ..shapes import shortened
from .layout import paragraphs
from .sketch import Sketch, listed_rules

_WIDTH = 480
_MOST_LINES = 60


def sketch(problem: Problem, solution: Solution | None) -> Sketch:
    if solution is None:
        lines = list(_values(_own_keys(problem)))
    else:
        lines = list(_values(solution.get("values", solution)))
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES:] = [f"and {len(lines) - _MOST_LINES:,} more lines"]
    colour = INK if solution is None else ANSWER
    board = paragraphs([shortened(line, 400) for line in lines], _WIDTH, 15, colour)
    return Sketch(board, listed_rules(problem) if isinstance(problem, Puzzle) else [])


def _own_keys(problem: Problem) -> dict[str, Any]:
    data = problem.to_data() if isinstance(problem, Puzzle) else {}
    return {key: value for key, value in data.items() if key not in Puzzle.model_fields}


def _values(values: dict[str, Any]) -> Iterator[str]:
    for name, value in values.items():
        if isinstance(value, list) and any(isinstance(row, list) for row in value):
            yield from (f"{name}[{index}] = {row}" for index, row in enumerate(value))
        else:
            yield f"{name} = {value}"
