"""Puzzles, the modelling layer, `verify`, and file readers."""

from .core.arrays import value_of
from .core.conditions import all_different, all_of, any_of
from .core.expressions import element, if_else, maximum, minimum, total
from .core.functions import (
    circuit,
    connected,
    cumulative,
    group_size,
    group_sum,
    inverse,
    lex_less,
    loop,
    neighbours,
    no_overlap,
    runs,
)
from .core.model import Model
from .core.path import Path
from .core.plan import Plan
from .declared.declaration import load_kind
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
    "circuit",
    "connected",
    "cumulative",
    "element",
    "group_size",
    "group_sum",
    "if_else",
    "inverse",
    "lex_less",
    "load",
    "load_kind",
    "loop",
    "maximum",
    "minimum",
    "neighbours",
    "no_overlap",
    "read",
    "register_kind",
    "runs",
    "total",
    "value_of",
    "verify",
]
