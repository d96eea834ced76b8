"""Joins this kind's schema, model and `verify`."""

from ..kind import Kind
from .puzzle import CustomPuzzle

KIND = Kind(
    puzzle=CustomPuzzle,
    encodings=dict.fromkeys(["default"], lambda puzzle, task: iter(())),
    verify=CustomPuzzle.violation,
    parts="kenzan.{layer}.declared",
)
