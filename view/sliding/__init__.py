"""Pictures of sliding puzzles, and their game on the page."""
