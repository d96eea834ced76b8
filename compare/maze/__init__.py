"""What the harness knows of mazes."""
