"""The steps of an explanation as text."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Any

from rich.text import Text

from ...models.puzzle import Puzzle
from ...models.sudoku import Sudoku
from ...models.sudoku.grids import SYMBOLS, cell_index
from ...models.sudoku.rules.names import cell_names
from ..sudoku.terminal import framed
from .text import plain

Steps = list[dict[str, Any]]

_SINGLES = ("last_value", "hidden_single", "naked_single")


def _exploration(puzzle: Puzzle, steps: Steps) -> Iterator[Text]:
    legs = []
    for move, run in groupby(steps, key=lambda step: step["move"]):
        nodes = [step["node"] for step in run]
        legs += [f"{move} {leg}" for leg in (nodes if move == "blocked" else [" ".join(nodes)])]
    yield plain(f"Exploring blind: {', '.join(legs)}")


def _deductions(puzzle: Sudoku, steps: Steps) -> Iterator[Text]:
    """Every step's sentence, with the pencil marks at the start and before all but singles."""
    digits = list(puzzle.cells)
    for number, step in enumerate(steps, 1):
        if number == 1 or step["technique"] not in _SINGLES:
            yield Text("\n").join([Text(), _pencil_marks(puzzle, digits, step), Text()])
        title = f"{number}. {step['technique']} ({step['rating']}): "
        yield Text.assemble((title, "bold"), plain(step["text"]))
        for placement in step["placements"]:
            digits[cell_index(placement["cell"], puzzle.size)] = placement["digit"]


def _pencil_marks(puzzle: Sudoku, digits: list[int], step: dict[str, Any]) -> Text:
    doomed = {(each["cell"], each["digit"]) for each in step["eliminations"]}

    def square(name: str, digit: int) -> Text:
        if digit:
            return Text(f"[{SYMBOLS[digit]}]", "dim")
        usual = "bold cyan" if name in step["cells"] else ""
        marks = step["pencil_marks"].get(name, ())
        return Text.assemble(
            *((SYMBOLS[d], "red" if (name, d) in doomed else usual) for d in marks)
        )

    return framed(puzzle, list(map(square, cell_names(puzzle.size), digits)))


_NARRATORS: dict[str, Callable[[Any, Steps], Iterator[Text]]] = {
    "maze": _exploration,
    "sudoku": _deductions,
}


def narration(puzzle: Puzzle, steps: Steps) -> Iterator[Text]:
    """The steps, for the kinds whose picture does not already show them."""
    if steps and puzzle.kind in _NARRATORS:
        yield from _NARRATORS[puzzle.kind](puzzle, steps)
