"""Solvers with one realistic bug each, and their correct twins, to measure `kenzan check` by.

Each solver takes the name of a bug to switch on. With none, it is the twin.
"""

from . import declared, maze, sliding, sudoku
from .specimen import Specimen

SPECIMENS: list[Specimen] = [*sudoku.SPECIMENS, *sliding.SPECIMENS, *maze.SPECIMENS]
SPECIMENS += declared.SPECIMENS
