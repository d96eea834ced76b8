"""What the page needs to present a sudoku."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ...models.core.model import Model
from ...models.errors import InputError
from ...models.language.declared import Names
from ...models.sudoku import Sudoku
from ...models.sudoku.draft import draft
from ...models.sudoku.rules.clues import clues, conditions
from ...models.sudoku.rules.names import cell_names, digit_variables
from ...models.sudoku.rules.words import in_words
from ...models.verification import verify
from ...solvers.sudoku.logic import TECHNIQUES, Rating, Step, rate
from ..answers import solve_to_show
from ..page.conditions import own_captions, own_rules, trees
from ..pictures import sketch
from ..rendering.svg import to_svg
from .picture import backdrop

_SCRIPTS = ("sudoku-clashes.js", "sudoku-state.js", "sudoku-hints.js", "sudoku.js")
ASSETS = [Path(__file__).parent / "assets" / name for name in ("sudoku.css", *_SCRIPTS)]
_NAMES = ("grid", "size", "cell", "row", "col", "box", "pairs")
_MOST_VALUES = 26


class _Layer(NamedTuple):
    """A grid that the player fills in: the digits, or a variable."""

    name: str
    low: int
    count_of_values: int

    def entries(self, rows: Sequence[Sequence[int | None]]) -> list[int]:
        """As the script holds them: 0 for a blank, and the values counted from 1."""
        return [0 if v is None else max(0, v - self.low + 1) for row in rows for v in row]


def game(puzzle: Sudoku, timeout: float) -> dict[str, Any]:
    layers, behind = _layers(puzzle), backdrop(puzzle)
    rules = _rules(puzzle)
    rating = rate(puzzle, timeout=timeout)
    return {
        "size": puzzle.size,
        "hasBoxes": puzzle.has_boxes,
        "layers": [{"name": name, "low": low, "count": count} for name, low, count in layers],
        "givens": layers[0].entries(puzzle.grid) + [0] * puzzle.size**2 * len(puzzle.variables),
        "houses": [[puzzle.house_name(i), house] for i, house in enumerate(puzzle.houses)],
        **rules,
        "captions": _captions(puzzle, behind.captions),
        "picture": to_svg(behind.picture, paper=None),
        "margin": behind.margin / behind.picture.width,
        "steps": list(_steps(rating.steps)),
        **_grade(puzzle, rating),
        **_answer(puzzle, layers, rating, timeout),
    }


def _layers(puzzle: Sudoku) -> list[_Layer]:
    layers = [_Layer("digits", puzzle.digit_range[0], len(puzzle.digit_range))]
    for name, (low, high, shape) in puzzle.extents.items():
        is_a_grid = name in puzzle.answer and shape == (puzzle.size, puzzle.size)
        if not is_a_grid or high - low >= _MOST_VALUES:
            raise InputError(
                f"the page cannot play {name!r}: it takes only variables that are part of the "
                f"answer, with one of up to {_MOST_VALUES} values for each cell"
            )
        layers.append(_Layer(name, low, high - low + 1))
    return layers


def _rules(puzzle: Sudoku) -> dict[str, Any]:
    offered = {*_NAMES, *cell_names(puzzle.size), *puzzle.variables}
    found = own_rules(puzzle, partial(_names, puzzle), offered)
    if puzzle.rules:
        asked = conditions(puzzle, digit_variables(puzzle, Model()))
        found["conditions"][:0] = [
            {"label": f"the {in_words(clue, puzzle.size)}", "parts": trees(*condition)}
            for clue, condition in zip(clues(puzzle), asked, strict=True)
        ]
    return found


def _names(puzzle: Sudoku, model: Model) -> Names:
    """The variables come layer by layer, so that each one's index is its place."""
    return draft(puzzle, model, digit_variables(puzzle, model)).names()


def _captions(puzzle: Sudoku, drawn: list[str]) -> list[str]:
    """The picture's key. Where that quotes the puzzle's file, the page has a player's words."""
    quoted = {f"({clue.rule})": f"The {in_words(clue, puzzle.size)}." for clue in clues(puzzle)}
    own = set(sketch.own_rules(puzzle))
    key = [
        next((words for quote, words in quoted.items() if quote in caption), caption)
        for caption in drawn
        if caption not in own
    ]
    return key + own_captions(puzzle)


def _steps(steps: Sequence[Step]) -> Iterator[dict[str, Any]]:
    """`changes` are the cells whose candidates differ from those before the step before."""
    before: dict[int, tuple[int, ...]] = {}
    for step in steps:
        now = dict(enumerate(step.pencil_marks))
        changed = [cell for cell in now if now[cell] != before.get(cell, ())]
        changes = [(cell, sum(1 << digit for digit in now[cell])) for cell in changed]
        keys = ("technique", "text", "cells", "placements", "eliminations")
        yield {key: getattr(step, key) for key in keys} | {"changes": changes}
        before = now


def _grade(puzzle: Sudoku, rating: Rating) -> dict[str, Any]:
    """Where time ran out, a bank's own note of the grade serves to find the puzzle by."""
    if rating.status == "rated":
        grade = {"rating": rating.rating, "techniques": list(rating.techniques)}
        return grade | {"scaleNote": rating.scale_note}
    noted = puzzle.meta if rating.status == "unknown" else {}
    number, names = noted.get("rating"), noted.get("techniques")
    is_listed = isinstance(names, dict | list)
    return {
        "rating": number if isinstance(number, int | float) and 0 <= number < 100 else None,
        "techniques": [name for name in TECHNIQUES if is_listed and name in (names or ())],
    }


def _answer(puzzle: Sudoku, layers: list[_Layer], rating: Rating, timeout: float) -> dict[str, Any]:
    """`count` is 0, 1, 2 for more, or None if that is not known. Only a lone solution is given."""
    if (digits := rating.solution) is not None:
        rows = [[digits[cell] for cell in row] for row in puzzle.houses[: puzzle.size]]
        if verify(puzzle, {"grid": rows}):
            return {"count": 1, "solution": digits}
    result = solve_to_show(puzzle, timeout)
    if (count := result.count if result.complete else None) != 1:
        return {"count": count, "solution": None}
    [found] = result.solutions
    grids = [found["grid"], *(found["values"][name] for name in puzzle.variables)]
    filled = zip(layers, grids, strict=True)
    return {
        "count": 1,
        "solution": [each for layer, rows in filled for each in layer.entries(rows)],
    }
