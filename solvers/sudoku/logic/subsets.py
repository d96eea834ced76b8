"""Subsets: n cells of a house that have n digits (naked), or n digits that have n cells (hidden)."""

from collections.abc import Iterator

from .board import Board
from .layout import House
from .sets import as_bits, confined, members, only
from .step import Finding
from .words import listed

_NAKED = {2: ("naked_pair", 30), 3: ("naked_triple", 36), 4: ("naked_quad", 50)}
_HIDDEN = {2: ("hidden_pair", 34), 3: ("hidden_triple", 40), 4: ("hidden_quad", 54)}
_DIRECT_TENTHS = {2: 20, 3: 25}


def naked_subsets(board: Board, size: int) -> Iterator[Finding]:
    for house, pick in board.layout.pickers:
        if (board.empty & house.bits).bit_count() <= size:
            continue
        for chosen, digits in confined(pick(board.marks), size, size):
            cells = as_bits(house.cells[index] for index in members(chosen))
            shared = as_bits(c for h in board.layout.houses_holding(cells) for c in h.cells)
            if lost := board.candidates(shared & ~cells, digits):
                text = (
                    f"In {house.name}, {board.names(cells)} hold {listed(members(digits))} "
                    f"between them, so {board.cannot(lost)}."
                )
                yield Finding(*_NAKED[size], cells, text, lost)


def hidden_subsets(board: Board, size: int) -> Iterator[Finding]:
    for house, digits, cells, others in _hidden(board, size):
        lost = board.candidates(cells, others)
        text = f"{_premise(board, house, digits, cells)}, so {board.cannot(lost)}."
        yield Finding(*_HIDDEN[size], cells, text, lost)


def direct_hidden_subsets(board: Board, size: int) -> Iterator[Finding]:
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
                yield Finding(_HIDDEN[size][0], _DIRECT_TENTHS[size], cells, text, (), placed)


def _hidden(board: Board, size: int) -> Iterator[tuple[House, int, int, int]]:
    """A house, the subset's digits and cells, and the other digits marked in those cells."""
    for house in board.layout.houses:
        inside = house.bits
        if (board.empty & inside).bit_count() <= size:
            continue
        for digits, cells in confined(tuple([s & inside for s in board.spots]), size, size):
            others = 0
            for cell in members(cells):
                others |= board.marks[cell] & ~digits
            if others:
                yield house, digits, cells, others


def _premise(board: Board, house: House, digits: int, cells: int) -> str:
    return f"In {house.name}, {listed(members(digits))} fit only in {board.names(cells)}"
