"""Joins the sudoku's schema, its two encodings and its `verify`."""

from __future__ import annotations

from collections.abc import Iterator

from ..core.arrays import value_of
from ..kind import DECLARATIVE, Draft, Kind
from ..problem import Task
from . import verify
from .model import model
from .puzzle import Sudoku
from .rules.clues import check_clues, rule_infos
from .rules.names import digit_variables, names_for
from .tuned.encoding import tuned


def _declarative(puzzle: Sudoku, task: Task) -> Iterator[Draft]:
    grid = (built := model(puzzle))["grid"]
    yield Draft(
        built,
        names=lambda: names_for(puzzle, list(grid.flat)),
        decode=lambda values: {"grid": value_of(grid, values)},
    )


KIND = Kind(
    puzzle=Sudoku,
    rules=rule_infos,
    check=check_clues,
    encodings={"tuned": tuned, DECLARATIVE: _declarative},
    free_names=lambda puzzle, scratch: names_for(puzzle, digit_variables(puzzle, scratch)),
    verify=verify.violation,
    values=verify.values,
    parts="kenzan.{layer}.sudoku",
)
