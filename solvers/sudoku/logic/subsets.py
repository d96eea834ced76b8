"""Subsets: n cells of a house with n digits (naked), or n digits with n cells (hidden)."""

from collections.abc import Iterator
from functools import lru_cache

from .board import Board
from .layout import House, Layout
from .sets import as_bits, confined, members, only
from .step import Deduction
from .words import listed

_NAKED = {2: ("naked_pair", 30), 3: ("naked_triple", 36), 4: ("naked_quad", 50)}
_HIDDEN = {2: ("hidden_pair", 34), 3: ("hidden_triple", 40), 4: ("hidden_quad", 54)}
_DIRECT_TENTHS = {2: 20, 3: 25}


def naked_subsets(board: Board, size: int) -> Iterator[Deduction]:
    for house, marks in board.by_house():
        for cells, digits, others in _naked_in(board.layout, house, marks, size):
            lost = board.candidates(others, digits)
            text = (
                f"In {house.name}, {board.names(cells)} hold {listed(members(digits))} "
                f"between them, so {board.cannot(lost)}."
            )
            yield Deduction(*_NAKED[size], cells, text, lost)


def hidden_subsets(board: Board, size: int) -> Iterator[Deduction]:
    for house, digits, cells, others in _hidden(board, size):
        lost = board.candidates(cells, others)
        text = f"{_premise(board, house, digits, cells)}, so {board.cannot(lost)}."
        yield Deduction(*_HIDDEN[size], cells, text, lost)


def direct_hidden_subsets(board: Board, size: int) -> Iterator[Deduction]:
    """Those that leave another digit one place in the house, and so need no pencil marks."""
    for house, digits, cells, others in _hidden(board, size):
        for digit in members(others):
            left = board.spots[digit] & house.bits & ~cells
            if left.bit_count() == 1:
                text = (
                    f"{_premise(board, house, digits, cells)}, which leaves "
                    f"{board.names(left)} as the only place for {digit}."
                )
                placed = ((only(left), digit),)
                yield Deduction(_HIDDEN[size][0], _DIRECT_TENTHS[size], cells, text, (), placed)


def _hidden(board: Board, size: int) -> Iterator[tuple[House, int, int, int]]:
    for house, marks in board.by_house():
        for subset in _hidden_in(house, marks, size):
            yield house, *subset


@lru_cache(maxsize=1 << 10)
def _naked_in(
    layout: Layout, house: House, marks: tuple[int, ...], size: int
) -> list[tuple[int, int, int]]:
    """Each useful subset's cells and digits, and the other cells of the houses that hold it."""
    spots, found = house.spots(marks), []
    for chosen, digits in confined(marks, size, size) if _has_room(marks, size) else ():
        cells = house.choose(chosen)
        if any(spots[digit] & ~cells for digit in members(digits)):
            shared = as_bits(cell for each in layout.houses_holding(cells) for cell in each.cells)
            found.append((cells, digits, shared & ~cells))
    return found


@lru_cache(maxsize=1 << 10)
def _hidden_in(house: House, marks: tuple[int, ...], size: int) -> list[tuple[int, int, int]]:
    """Each useful subset's digits and cells, and the other digits marked in those cells."""
    if not _has_room(marks, size):
        return []
    spots = house.spots(marks)
    return [
        (digits, cells, others)
        for digits, cells in confined(spots, size, size)
        if (others := as_bits(d for d, places in enumerate(spots) if places & cells) & ~digits)
    ]


def _has_room(marks: tuple[int, ...], size: int) -> bool:
    return len(marks) - marks.count(0) > size


def _premise(board: Board, house: House, digits: int, cells: int) -> str:
    return f"In {house.name}, {listed(members(digits))} fit only in {board.names(cells)}"
