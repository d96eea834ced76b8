"""Joins the sudoku's schema, its two encodings and its `verify`."""

from __future__ import annotations

from collections.abc import Iterator

from ..kind import DECLARATIVE, Draft, Kind
from ..problem import Task
from . import verify
from .draft import draft
from .model import model
from .puzzle import Sudoku
from .rules.clues import check_clues, rule_infos
from .rules.names import digit_variables
from .tuned.encoding import tuned


def _declarative(puzzle: Sudoku, task: Task) -> Iterator[Draft]:
    yield draft(puzzle, built := model(puzzle), list(built["grid"].flat))


KIND = Kind(
    puzzle=Sudoku,
    rules=rule_infos,
    check=check_clues,
    encodings={"tuned": tuned, DECLARATIVE: _declarative},
    free_names=lambda puzzle, m: draft(puzzle, m, digit_variables(puzzle, m)).names(),
    verify=verify.violation,
    values=verify.values,
    parts="kenzan.{layer}.sudoku",
)
