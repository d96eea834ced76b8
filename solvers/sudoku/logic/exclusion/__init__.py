"""Aligned exclusion: try every way to fill two or three cells, against the cells that see them all.

A filling is *excluded* if it leaves one of those *witnesses* with no digit. There are thousands of
triples to try, so the search is compiled, and not imported until a puzzle needs it.
"""

from collections.abc import Iterator

from ..board import Board
from ..sets import as_bits, members
from ..step import Deduction

_KINDS = {2: ("aligned_pair", 62), 3: ("aligned_triple", 75)}


def aligned_exclusions(board: Board, size: int) -> Iterator[Deduction]:
    with board.run.off_the_clock():
        from .search import alignments, compile_kernel

        compile_kernel()
    for possible in alignments(board, size):
        cells = as_bits(possible)
        witnesses = board.layout.seeing(cells) & board.with_marks(2, size)
        lost = tuple(
            (cell, digit)
            for cell, digits in possible.items()
            for digit in members(board.marks[cell] & ~digits)
        )
        text = (
            f"Of the ways to fill {board.names(cells)}, drop those that leave no digit for "
            f"{board.names(witnesses, 'or')}. The rest show that {board.cannot(lost)}."
        )
        yield Deduction(*_KINDS[size], cells | witnesses, text, lost)
