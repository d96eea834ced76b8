"""The built-in sudoku rules. Each has one entry in `data/rules/sudoku.yaml`."""
