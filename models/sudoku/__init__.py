"""Sudoku: every digit once in each row, column and box."""

from .puzzle import Sudoku

__all__ = ["Sudoku"]
