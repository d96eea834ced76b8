"""What the commands know of mazes."""
