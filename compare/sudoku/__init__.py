"""What the harness knows of sudoku."""
