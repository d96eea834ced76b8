"""Pictures of puzzles and results."""
