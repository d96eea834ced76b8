"""Makes sudoku to order. Read `order` first; `classic` and `variant` supply its candidates."""

from .order import SudokuOrder

__all__ = ["SudokuOrder"]
