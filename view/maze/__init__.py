"""Pictures of mazes, and their game on the page."""
