"""Joins this kind's schema, model and `verify`."""

from ..kind import Kind
from .puzzle import Sliding

KIND = Kind(
    puzzle=Sliding,
    encodings=dict.fromkeys(["tuned", "textbook"], lambda puzzle, task: iter(())),
    verify=Sliding.violation,
    parts="kenzan.{layer}.sliding",
)
