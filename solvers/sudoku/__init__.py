"""Solvers that read a sudoku itself, and never its model."""
