"""What the page needs to present a sudoku."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from ...models.core.model import Model
from ...models.errors import InputError
from ...models.sudoku import Sudoku
from ...models.sudoku.rules.calls import names_for
from ...models.sudoku.rules.clues import conditions as built_in_conditions
from ...models.sudoku.rules.names import digit_variables
from ...models.verification import verify
from ...solvers.sudoku.logic import TECHNIQUES, Rating, Step, rate
from ..answers import solve_to_show
from ..page.conditions import conditions
from ..rendering.svg import to_svg
from .picture import backdrop

_FILES = ("sudoku.css", "sudoku-state.js", "sudoku-hints.js", "sudoku.js")
ASSETS = [Path(__file__).parent / "assets" / name for name in _FILES]


def game(puzzle: Sudoku, timeout: float) -> dict[str, Any]:
    if puzzle.extensions:
        raise InputError(f"the page cannot play a sudoku with its own {puzzle.extensions[0]}")
    behind, rules = backdrop(puzzle), conditions(_rules(puzzle))
    rating = rate(puzzle, timeout=timeout)
    return {
        "size": puzzle.size,
        "givens": puzzle.cells,
        "houses": [[puzzle.house_name(i), house] for i, house in enumerate(puzzle.houses)],
        "conditions": rules,
        "captions": behind.captions,
        "picture": to_svg(behind.picture, paper=None),
        "margin": behind.margin / behind.picture.width,
        "steps": [_step(step) for step in rating.steps],
        **_grade(puzzle, rating),
        **_answer(puzzle, rating, timeout),
    }


def _rules(puzzle: Sudoku) -> Model:
    model = Model()
    if puzzle.rules:
        digits = digit_variables(puzzle, model)
        for rule, condition in built_in_conditions(puzzle, digits):
            model.add(condition, str(rule))
        puzzle.declared.post(model, names_for(puzzle, digits))
    return model


def _step(step: Step) -> dict[str, Any]:
    keys = ("technique", "text", "cells", "placements", "eliminations")
    return {key: getattr(step, key) for key in keys}


def _grade(puzzle: Sudoku, rating: Rating) -> dict[str, Any]:
    """Where time ran out, a bank's own note of the grade serves to find the puzzle by."""
    if rating.status == "rated":
        return {"rating": rating.rating, "techniques": list(rating.techniques)}
    noted = puzzle.meta if rating.status == "unknown" else {}
    number, names = noted.get("rating"), noted.get("techniques")
    is_listed = isinstance(names, dict | list)
    return {
        "rating": number if isinstance(number, int | float) and 0 <= number < 100 else None,
        "techniques": [name for name in TECHNIQUES if is_listed and name in (names or ())],
    }


def _answer(puzzle: Sudoku, rating: Rating, timeout: float) -> dict[str, Any]:
    """`count` is 0, 1, 2 for more, or None if that is not known. Only a lone solution is given."""
    if (digits := rating.solution) is not None:
        rows = [[digits[cell] for cell in row] for row in puzzle.houses[: puzzle.size]]
        if verify(puzzle, {"grid": rows}):
            return {"count": 1, "solution": digits}
    result = solve_to_show(puzzle, timeout)
    count = result.count if result.complete else None
    rows = result.solutions[0]["grid"] if count == 1 else []
    return {"count": count, "solution": [digit for row in rows for digit in row] or None}
