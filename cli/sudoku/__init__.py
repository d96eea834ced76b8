"""What the commands know of sudoku."""
