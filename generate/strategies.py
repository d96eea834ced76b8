"""Hypothesis strategies for each kind of puzzle. They need the package `hypothesis`."""

from .maze.strategies import mazes
from .sliding.strategies import sliding_puzzles
from .sudoku.strategies import sudokus

__all__ = ["mazes", "sliding_puzzles", "sudokus"]
