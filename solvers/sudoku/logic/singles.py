"""Singles: a digit with one place left, or a cell with one digit left."""

from collections.abc import Iterator

from .board import Board
from .sets import members, only
from .step import Deduction


def last_values(board: Board) -> Iterator[Deduction]:
    empty = board.empty
    for house in board.layout.houses:
        gap = empty & house.bits
        if gap.bit_count() == 1 and board.marks[cell := only(gap)]:
            digit = only(board.marks[cell])
            text = f"The last empty cell of {house.name} is {board.names(gap)}, so it is {digit}."
            yield Deduction("last_value", 10, house.bits, text, placements=((cell, digit),))


def hidden_singles(board: Board) -> Iterator[Deduction]:
    for house, pick in board.layout.pickers:
        once = again = 0
        for marks in pick(board.marks):
            again |= once & marks
            once |= marks
        for digit in members(once & ~again):
            cell = only(board.spots[digit] & house.bits)
            text = f"In {house.name}, {digit} fits only in {board.layout.name(cell)}."
            tenths = 12 if house.shape == "box" else 15
            yield Deduction("hidden_single", tenths, house.bits, text, placements=((cell, digit),))


def naked_singles(board: Board) -> Iterator[Deduction]:
    for cell, marks in enumerate(board.marks):
        if marks.bit_count() == 1:
            digit = only(marks)
            text = f"{digit} is the only digit left for {board.layout.name(cell)}."
            yield Deduction("naked_single", 23, 1 << cell, text, placements=((cell, digit),))
