"""Joins the schema, the model and the `verify` of `kind: model`."""

from ..core.model import Model
from ..kind import DECLARATIVE, Kind
from . import model, verify
from .puzzle import CustomPuzzle

KIND = Kind(
    puzzle=CustomPuzzle,
    # A bad objective fails to translate.
    check=lambda puzzle: puzzle.objective and model.build(puzzle, Model()),
    maximizes=lambda puzzle: puzzle.maximize is not None,
    encodings={DECLARATIVE: model.drafts},
    free_names=model.build,
    verify=verify.violation,
    values=verify.names,
    cost=verify.cost,
    parts="kenzan.{layer}.declared",
)
