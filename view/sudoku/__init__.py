"""Pictures of sudoku, and their game on the page."""
