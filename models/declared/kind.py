"""Joins the schema, the model and the `verify` of `kind: model`."""

from ..kind import Kind
from . import verify
from .model import model
from .puzzle import CustomPuzzle

KIND = Kind(
    puzzle=CustomPuzzle,
    check=lambda puzzle: puzzle.objective and model(puzzle),  # a bad objective fails to translate
    maximizes=lambda puzzle: puzzle.maximize is not None,
    model=model,
    verify=verify.violation,
    cost=verify.cost,
    parts="kenzan.{layer}.declared",
)
