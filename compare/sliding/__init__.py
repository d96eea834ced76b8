"""What the harness knows of sliding puzzles."""
