"""Locked candidates: wherever a digit goes in one house, it rules out the same cells elsewhere.

From a box this is called pointing, and from a line claiming.
"""

from collections.abc import Iterator
from functools import lru_cache

from .board import Board
from .layout import House, Layout
from .sets import only
from .step import Deduction


def locked_candidates(board: Board) -> Iterator[Deduction]:
    for house, digit, spots, victims in _locks(board):
        lost = board.candidates(victims, 1 << digit)
        text = f"{_premise(board, house, digit, spots)}, so {board.cannot(lost)}."
        yield Deduction("locked_candidates", 26 if house.shape == "box" else 28, spots, text, lost)


def direct_locked_candidates(board: Board) -> Iterator[Deduction]:
    """Those that leave the digit one place in a like house, and so need no pencil marks."""
    for house, digit, spots, victims in _locks(board):
        for other in board.layout.houses:
            left = board.spots[digit] & other.bits & ~victims
            if other.shape == house.shape and other.bits & victims and left.bit_count() == 1:
                text = (
                    f"{_premise(board, house, digit, spots)}, which leaves "
                    f"{board.names(left)} as its only place in {other.name}."
                )
                tenths = 17 if house.shape == "box" else 19
                yield Deduction(
                    "locked_candidates", tenths, spots, text, (), ((only(left), digit),)
                )


def _locks(board: Board) -> list[tuple[House, int, int, int]]:
    """A house, a digit, its places there and the cells that see them all; boxes first."""
    locks = [
        (house, digit, inside, victims)
        for digit, spots in enumerate(board.spots)
        for house, inside, victims in _locks_of_digit(board.layout, spots)
    ]
    return sorted(locks, key=lambda lock: lock[0].shape != "box")


@lru_cache(maxsize=1 << 8)
def _locks_of_digit(layout: Layout, spots: int) -> list[tuple[House, int, int]]:
    return [
        (house, inside, victims)
        for house in layout.houses
        if (inside := spots & house.bits).bit_count() > 1
        and (victims := spots & layout.seeing(inside))
    ]


def _premise(board: Board, house: House, digit: int, spots: int) -> str:
    return f"In {house.name}, {digit} must go in {board.names(spots, 'or')}"
