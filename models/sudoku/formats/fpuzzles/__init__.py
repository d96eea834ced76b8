"""The files and links of f-puzzles and SudokuPad, in which setters share sudoku variants."""

from .links import is_link
from .reading import from_fpuzzles, is_fpuzzles, read_link, read_links, recognise
from .sharing import share

__all__ = [
    "from_fpuzzles",
    "is_fpuzzles",
    "is_link",
    "read_link",
    "read_links",
    "recognise",
    "share",
]
