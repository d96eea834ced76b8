"""Puzzles, the modelling layer, `verify`, and file readers."""

from .core.arrays import value_of
from .core.conditions import all_different, all_of, any_of
from .core.expressions import element, if_else, maximum, minimum, total
from .core.model import Model
from .core.path import Path
from .core.plan import Plan
from .errors import InputError
from .files.reading import load, read
from .kind import Kind, register_kind
from .maze import Maze
from .puzzle import Puzzle
from .rules import PackagedRule
from .sliding import Sliding
from .sudoku import Sudoku
from .verification import verify

__all__ = [
    "InputError",
    "Kind",
    "Maze",
    "Model",
    "PackagedRule",
    "Path",
    "Plan",
    "Puzzle",
    "Sliding",
    "Sudoku",
    "all_different",
    "all_of",
    "any_of",
    "element",
    "if_else",
    "load",
    "maximum",
    "minimum",
    "read",
    "register_kind",
    "total",
    "value_of",
    "verify",
]
