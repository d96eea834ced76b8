"""The sign of a board, which no move changes: the classic test of which boards can be solved."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass

from .boards import BLANK
from .puzzle import Sliding
from .shortcuts import shortcuts_hold


@dataclass(frozen=True)
class Sign:
    """A board read row by row, with the blank as the largest tile; rows and columns from 1."""

    inversions: int
    blank_row: int
    blank_column: int

    @property
    def value(self) -> int:
        """1 or -1."""
        return -1 if (self.inversions + self.blank_row + self.blank_column) % 2 else 1


@dataclass(frozen=True)
class SignTest:
    """The signs of a board and its goal. Where they differ there is no plan.

    Where they agree there is one, unless `fixed`, `max_moves` or the user's rules forbid it.
    """

    board: Sign
    goal: Sign

    @property
    def passes(self) -> bool:
        return self.board.value == self.goal.value


def sign_test(puzzle: Sliding) -> SignTest | str:
    """The calculation, or why the test does not apply."""
    sides = (puzzle.height, puzzle.width)
    if puzzle.has_open_goal:
        return "the goal is not one board"
    if not shortcuts_hold(puzzle):
        return "it is not proved for one of these rules"
    if min(sides) == 1:
        return "tiles in a single line cannot pass each other, whatever the sign"
    if puzzle.has_equal_tiles:
        return "exchanging two equal tiles changes the sign but not the board"
    if puzzle.settings.torus and any(side % 2 for side in sides):
        return "on a torus with an odd side, a step over the edge changes the sign"
    return SignTest(_sign(puzzle.start, puzzle.width), _sign(puzzle.target, puzzle.width))


def _sign(board: Sequence[int], width: int) -> Sign:
    row, column = divmod(board.index(BLANK), width)
    largest = max(board) + 1
    return Sign(inversions([tile or largest for tile in board]), row + 1, column + 1)


def inversions(tiles: Sequence[int]) -> int:
    """How many pairs are out of order."""
    earlier: list[int] = []
    count = 0
    for tile in tiles:
        place = bisect(earlier, tile)
        count += len(earlier) - place
        earlier.insert(place, tile)
    return count
