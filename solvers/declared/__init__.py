"""What `auto` does with `kind: model` puzzles and models built in Python."""
