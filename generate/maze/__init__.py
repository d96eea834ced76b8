"""Makes mazes."""
