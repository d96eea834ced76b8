"""Joins the sudoku's schema, its two encodings and its `verify`."""

from __future__ import annotations

from ..kind import Kind
from . import verify
from .puzzle import Sudoku
from .rules.clues import check_clues, rule_infos
from .rules.names import digit_variables, names_for
from .tuned.encoding import tuned


KIND = Kind(
    puzzle=Sudoku,
    rules=rule_infos,
    check=check_clues,
    encodings={"tuned": tuned},
    free_names=lambda puzzle, scratch: names_for(puzzle, digit_variables(puzzle, scratch)),
    verify=verify.violation,
    values=verify.values,
    parts="kenzan.{layer}.sudoku",
)
