"""The letters for the four ways to step on a grid.

A kind's `verify` does not use this table, so that a mistake here cannot pass both sides.
"""

# How each letter changes the row and the column.
DIRECTIONS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
OPPOSITES = str.maketrans("UDLR", "DURL")
