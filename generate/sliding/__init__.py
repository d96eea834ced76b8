"""Makes sliding puzzles."""
