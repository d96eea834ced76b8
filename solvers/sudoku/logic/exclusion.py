"""Aligned exclusion: try every way to fill two or three cells, against the cells that see them all.

A filling is *excluded* if it leaves one of those *witnesses* with no digit.
"""

from collections.abc import Iterator
from itertools import combinations

from .board import Board
from .sets import as_bits, members
from .step import Finding

_KINDS = {2: ("aligned_pair", 62), 3: ("aligned_triple", 75)}


def aligned_exclusions(board: Board, size: int) -> Iterator[Finding]:
    marks = board.marks
    for cells, witnesses in _alignments(board, size):
        base = members(cells)
        offered = 0
        for cell in base:
            offered |= marks[cell]
        threatened = [cell for cell in members(witnesses) if not marks[cell] & ~offered]
        if len(threatened) < 2:
            continue
        possible = _possible(board, base, [marks[cell] for cell in threatened])
        lost = tuple(
            (cell, digit)
            for cell, digits in zip(base, possible, strict=True)
            for digit in members(marks[cell] & ~digits)
        )
        if lost:
            text = (
                f"Of the ways to fill {board.names(cells)}, drop those that leave no digit for "
                f"{board.names(as_bits(threatened), 'or')}. The rest show that {board.cannot(lost)}."
            )
            yield Finding(*_KINDS[size], cells | as_bits(threatened), text, lost)


def _alignments(board: Board, size: int) -> Iterator[tuple[int, int]]:
    """Sets of cells with `size` witnesses or more. A third cell is small, and sees another."""
    peers = board.layout.peers
    small = board.with_marks(2, size)
    watched = [
        (c, near) for c in members(board.empty) if (near := peers[c] & small).bit_count() >= size
    ]
    tried = set()
    for (one, near_one), (other, near_other) in combinations(watched, 2):
        witnesses = near_one & near_other
        if witnesses.bit_count() < size:
            continue
        board.run.tick()
        pair = 1 << one | 1 << other
        if size == 2:
            choices = [(pair, witnesses)]
        else:
            thirds = members((near_one | near_other) & ~pair)
            choices = [(pair | 1 << third, witnesses & peers[third]) for third in thirds]
        for cells, common in choices:
            if common.bit_count() >= size and cells not in tried:
                tried.add(cells)
                # Within one house this would only find subsets again.
                if not board.layout.houses_holding(cells | common):
                    yield cells, common


def _possible(board: Board, base: tuple[int, ...], witnesses: list[int]) -> list[int]:
    """For each cell, the digits that it takes in some filling that is not excluded."""
    peers = board.layout.peers
    fillings: list[tuple[tuple[int, ...], int]] = [((), 0)]
    for index, cell in enumerate(base):
        seen = [earlier for earlier in range(index) if peers[cell] >> base[earlier] & 1]
        grown = []
        for digits, used in fillings:
            free = board.marks[cell]
            for earlier in seen:
                free &= ~(1 << digits[earlier])
            for marks in witnesses:
                if (left := marks & ~used).bit_count() == 1:
                    free &= ~left
            grown += [((*digits, digit), used | 1 << digit) for digit in members(free)]
        fillings = grown
    return [as_bits({digits[index] for digits, _ in fillings}) for index in range(len(base))]
