"""What the commands know of sliding puzzles."""
