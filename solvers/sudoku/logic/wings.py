"""Wings: n cells with n digits between them, of which only one digit could be used twice."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from .board import Board
from .layout import House, Layout
from .sets import as_bits, confined, members, only
from .step import Candidate, Finding
from .words import listed

_NAMES = {4: "wxyz_wing", 5: "vwxyz_wing", 6: "uvwxyz_wing", 7: "tuvwxyz_wing"}
_BASE_TENTHS = {4: 55, 5: 62, 6: 66, 7: 75}


def small_wings(board: Board, pivot_marks: int) -> Iterator[Finding]:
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
                yield Finding(technique, tenths, cells, text, lost)


def large_wings(board: Board, size: int) -> Iterator[Finding]:
    """A *body* of size - 1 cells in a house with `size` digits, and a *tip* with two of those.

    One of the tip's digits, the *hinge*, sees all its places in the body. So either the tip is its
    other digit, or the body loses the hinge and must use all that it has left.
    """
    pairs = board.with_marks(2, 2)
    found: dict[tuple[int, int], Finding] = {}
    for house, pick in board.layout.pickers:
        if (board.empty & house.bits).bit_count() < size:
            continue
        board.run.tick()
        for body, digits, reach in _bodies(board.layout, house, pick(board.marks), size):
            for tip in members(reach & pairs):
                if not board.marks[tip] & ~digits and (wing := _wing(board, body, digits, tip)):
                    found[body, tip] = wing
    yield from sorted(found.values(), key=lambda wing: (wing.tenths, -len(wing.eliminations)))


@lru_cache(maxsize=1 << 10)
def _bodies(
    layout: Layout, house: House, marks: tuple[int, ...], size: int
) -> list[tuple[int, int, int]]:
    """Each body's cells, its digits, and the cells outside the house where a tip could be."""
    spots = [0] * (layout.size + 1)
    for cell, digits in zip(house.cells, marks, strict=True):
        for digit in members(digits):
            spots[digit] |= 1 << cell
    bodies = []
    for chosen, digits in confined(marks, size - 1, size):
        body = reach = 0
        for index in members(chosen):
            body |= 1 << house.cells[index]
        for digit in members(digits):
            reach |= layout.seeing(spots[digit] & body)
        bodies.append((body, digits, reach & ~house.bits))
    return bodies


def _wing(board: Board, body: int, digits: int, tip: int) -> Finding | None:
    unseen = body & ~board.layout.peers[tip]
    hinges = [digit for digit in members(board.marks[tip]) if not board.spots[digit] & unseen]
    if not hinges:
        return None
    cells = body | 1 << tip
    certain = digits if len(hinges) == 2 else board.marks[tip] & ~(1 << hinges[0])
    if not (lost := board.seeing_all(cells, certain)):
        return None
    size = digits.bit_count()
    widest = max(board.marks[cell].bit_count() for cell in members(body))
    # The scale takes a body whose fullest cell has three marks for the hardest to spot.
    awkwardness = size - 3 - abs(3 - widest) if size <= 5 else 0
    text = _argument(board, cells, digits, certain, lost)
    return Finding(_NAMES[size], _BASE_TENTHS[size] + awkwardness, cells, text, lost)


def _argument(
    board: Board, cells: int, digits: int, certain: int, lost: tuple[Candidate, ...]
) -> str:
    premise = f"{board.names(cells)} have only {listed(members(digits))} between them"
    if certain == digits:
        return f"{premise}, and none can repeat there. So all are used, and {board.cannot(lost)}."
    return (
        f"{premise}, and no digit but {only(certain)} could repeat there. "
        f"So one of them is {only(certain)}, and {board.cannot(lost)}."
    )
