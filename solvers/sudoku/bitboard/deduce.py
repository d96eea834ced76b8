"""Removes candidates that cannot be right, for all digits and bands at once.

A *triad* is the three cells that a box shares with a row or a column. In a band, a digit takes one
triad from each row and each box, so its three triads form a permutation in a 3x3 table. The same
goes for the upright triads of a stack. Dropping the triads that are in no permutation does all
pointing and claiming, and clears the box and the column of a digit that is alone in its row.
"""

from ...compiled.jit import subroutine
from .board import (
    CELLS,
    ROW_STARTS,
    USED_LANES,
    Vector,
    next_band,
    other_digits,
    previous_band,
    whole_rows,
    without_first,
)
from .vector import nonzero_lanes

_TRIAD_STARTS = 0b001_001_001 * ROW_STARTS
_LAST_BOX = 0b111_000_000 * ROW_STARTS
_LAST_COLUMNS = 0b100_100_100 * ROW_STARTS


@subroutine
def deduce(board: Vector) -> tuple[Vector, bool]:
    """The board when nothing more follows, and whether it may still have a solution."""
    rivals = other_digits(board)
    while True:
        before = board
        board = _naked_singles(board, rivals)
        board &= _possible_in_bands(board)
        board &= _possible_in_stacks(board)
        board = _hidden_singles(board)
        rivals = other_digits(board)
        if _is_dead(board, rivals):
            return board, False
        if not nonzero_lanes(board ^ before):
            return board, True


@subroutine
def _naked_singles(board: Vector, rivals: Vector) -> Vector:
    """A digit that is alone in a cell leaves the rest of the row."""
    alone = board & ~rivals
    # Of two such cells in a row only one keeps the digit, so the clash shows as an empty cell.
    return (board & ~whole_rows(alone)) | (alone ^ without_first(alone))


@subroutine
def _hidden_singles(board: Vector) -> Vector:
    """A digit with one place in a row drives the other digits out of that cell."""
    placed = board & ~whole_rows(without_first(board))
    return board & ~other_digits(placed)


@subroutine
def _possible_in_bands(board: Vector) -> Vector:
    """The triads for which the other two rows can take the other two boxes."""
    triads = (board | board >> 1 | board >> 2) & _TRIAD_STARTS
    below, above = triads >> 10 | triads << 20, triads >> 20 | triads << 10
    possible = _next_box(below & _next_box(above) | above & _next_box(below)) & _TRIAD_STARTS
    return (possible << 3) - possible  # From each triad's first bit to all three.


@subroutine
def _possible_in_stacks(board: Vector) -> Vector:
    """The upright triads for which the other two bands can take the other two columns."""
    triads = board | board >> 10 | board >> 20 | board << 10 | board << 20
    below, above = next_band(triads), previous_band(triads)
    return _next_column(below & _next_column(above) | above & _next_column(below))


@subroutine
def _next_box(cells: Vector) -> Vector:
    """What each place has one box to its right, going round the row."""
    return (cells >> 3 & ~_LAST_BOX) | (cells << 6 & _LAST_BOX)


@subroutine
def _next_column(cells: Vector) -> Vector:
    """What each place has one column to its right, going round the box."""
    return (cells >> 1 & ~_LAST_COLUMNS) | (cells << 2 & _LAST_COLUMNS)


@subroutine
def _is_dead(board: Vector, rivals: Vector) -> bool:
    """Whether a digit has no place in a band, or a cell has no digit."""
    empty_cells = (board | rivals) ^ CELLS
    return (nonzero_lanes(empty_cells) | ~nonzero_lanes(board)) & USED_LANES != 0
