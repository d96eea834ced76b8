"""Checks the values that answer a declared puzzle, with no model and no solver."""

from __future__ import annotations

from typing import Any

from ..errors import brief
from ..kind import named_values
from ..language.evaluate.evaluator import evaluate
from ..problem import Solution
from .puzzle import CustomPuzzle, Variable


def violation(puzzle: CustomPuzzle, solution: Solution) -> str | None:
    values = solution.get("values")
    if not isinstance(values, dict) or values.keys() != puzzle.variables.keys():
        return f"expected values for exactly {brief(list(puzzle.variables))}"
    for name, variable in puzzle.variables.items():
        if not _fits(values[name], variable, variable.shape):
            return f"{name} cannot be {brief(values[name])}"
    if puzzle.objective and cost(puzzle, solution) is None:
        return f"{puzzle.objective.path[0]} has no value"
    return None


def cost(puzzle: CustomPuzzle, solution: Solution) -> int | None:
    if puzzle.objective is None:
        return None
    value = evaluate(puzzle.objective, named_values(puzzle, solution), puzzle.declared.definitions)
    return None if value is None else int(value)


def _fits(value: Any, variable: Variable, shape: tuple[int, ...]) -> bool:
    if not shape:
        return type(value) is int and variable.min <= value <= variable.max
    has_length = isinstance(value, list | tuple) and len(value) == shape[0]
    return has_length and all(_fits(item, variable, shape[1:]) for item in value)
