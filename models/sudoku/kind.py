"""Joins this kind's schema, model and `verify`."""

from ..kind import Kind
from .puzzle import Sudoku

KIND = Kind(
    puzzle=Sudoku,
    encodings=dict.fromkeys(["default"], lambda puzzle, task: iter(())),
    verify=Sudoku.violation,
    parts="kenzan.{layer}.sudoku",
)
