"""The commands that are about sudoku alone."""
