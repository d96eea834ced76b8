"""What the workbench's page shows of a puzzle, and what each click on it does to the file.

The scripts in `assets/` know no kind. A kind's `workbench` module gives `board`, and may give
`STARTERS`: texts from which to begin a new file.
"""

from __future__ import annotations

from ...models.errors import InputError
from ...models.kind import part
from ...models.puzzle import Puzzle
from ..pictures.layout import paragraphs
from .board import Board
from .plain import PlainBoard


def board_of(puzzle: Puzzle) -> Board:
    """The kind's own board, or else its picture, on which there is nothing to click."""
    try:
        if own := part(puzzle.kind, "view", "workbench"):
            return own.board(puzzle)
        return PlainBoard(puzzle)
    except InputError as error:  # It is too large to draw, but may well be solved.
        return Board(paragraphs([f"There is no picture: {error.cause}."], 480, 15))
