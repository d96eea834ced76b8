"""Joins this kind's schema, model and `verify`."""

from ..kind import Kind
from .puzzle import Maze

KIND = Kind(
    puzzle=Maze,
    encodings=dict.fromkeys(["default"], lambda puzzle, task: iter(())),
    verify=Maze.violation,
    parts="kenzan.{layer}.maze",
)
