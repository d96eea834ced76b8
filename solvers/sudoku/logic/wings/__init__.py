"""Wings: n cells with n digits between them, of which only one digit could be used twice.

The search for large ones is compiled, and not imported until a puzzle needs it.
"""

from collections.abc import Iterator
from functools import reduce
from itertools import combinations
from operator import or_

from ..board import Board
from ..sets import as_bits, members, only
from ..step import Candidate, Deduction
from ..words import listed

_NAMES = {4: "wxyz_wing", 5: "vwxyz_wing", 6: "uvwxyz_wing", 7: "tuvwxyz_wing"}
_BASE_TENTHS = {4: 55, 5: 62, 6: 66, 7: 75}


def small_wings(board: Board, pivot_marks: int) -> Iterator[Deduction]:
    """A pivot xy (or xyz) that sees xz and yz: one of them is z."""
    technique, tenths = ("xy_wing", 42) if pivot_marks == 2 else ("xyz_wing", 44)
    marks, name = board.marks, board.layout.name
    pairs = board.with_marks(2, 2)
    for pivot in members(board.with_marks(pivot_marks, pivot_marks)):
        for one, other in combinations(members(pairs & board.layout.peers[pivot]), 2):
            z, xy = marks[one] & marks[other], marks[one] ^ marks[other]
            if z.bit_count() != 1 or marks[pivot] != (xy if pivot_marks == 2 else xy | z):
                continue
            cells = as_bits((pivot, one, other))
            if lost := board.seeing_all(cells, z):
                text = (
                    f"{name(pivot)} is {listed(members(marks[pivot]), 'or')}. "
                    f"If it is {only(marks[one] & ~z)} then {name(one)} is {only(z)}, and "
                    f"if it is {only(marks[other] & ~z)} then {name(other)} is {only(z)}. "
                    f"Whichever it is, {board.cannot(lost)}."
                )
                yield Deduction(technique, tenths, cells, text, lost)


def large_wings(board: Board, size: int) -> Iterator[Deduction]:
    """A *body* of size - 1 cells in a house with `size` digits, and a *tip* with two of those.

    One of the tip's digits, the *hinge*, sees all its places in the body. So either the tip is its
    other digit, or the body loses the hinge and must use all that it has left.
    """
    with board.run.off_the_clock():
        from .search import compile_kernel, useful_wings

        compile_kernel()
    found: dict[int, Deduction] = {}
    for body, tip, certain in useful_wings(board, size):
        cells = body | 1 << tip
        lost = board.seeing_all(cells, certain)
        text = _argument(board, cells, certain, lost)
        found[cells] = Deduction(_NAMES[size], _tenths(board, body), cells, text, lost)
    yield from sorted(found.values(), key=lambda wing: (wing.tenths, -len(wing.eliminations)))


def _tenths(board: Board, body: int) -> int:
    size = body.bit_count() + 1
    widest = max(board.marks[cell].bit_count() for cell in members(body))
    # The scale takes a body whose fullest cell has three marks for the hardest to spot.
    return _BASE_TENTHS[size] + (size - 3 - abs(3 - widest) if size <= 5 else 0)


def _argument(board: Board, cells: int, certain: int, lost: tuple[Candidate, ...]) -> str:
    digits = reduce(or_, (board.marks[cell] for cell in members(cells)))
    premise = f"{board.names(cells)} have only {listed(members(digits))} between them"
    if certain == digits:
        return f"{premise}, and none can repeat there. So all are used, and {board.cannot(lost)}."
    return (
        f"{premise}, and no digit but {only(certain)} could repeat there. "
        f"So one of them is {only(certain)}, and {board.cannot(lost)}."
    )
