"""Solvers: general ones that read the model, and specialists that read the puzzle."""

from ..models.problem import Unfinished
from .proofs import drat_fault, prove
from .protocol import Solver
from .result import Result
from .run import Run
from .solving import solve

__all__ = ["Result", "Run", "Solver", "Unfinished", "drat_fault", "prove", "solve"]
