"""Sudokus as text and as OpenSudoku XML."""
