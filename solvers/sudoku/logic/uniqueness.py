"""Uniqueness techniques. They are sound only on a puzzle known to have exactly one solution.

A *deadly pattern* is a set of cells with two digits each that could all be swapped, giving a second
solution. So one of the pattern's other pencil marks, its *guardians*, must be true.
"""

from collections.abc import Iterator
from itertools import combinations, product
from math import prod
from typing import NamedTuple

from .board import Board
from .layout import House
from .sets import as_bits, confined, members, only
from .step import Candidate, Deduction
from .words import listed

Guardians = dict[int, int]  # a cell's digits that are not part of the pattern

_LOOP_TENTHS = {4: 45, 6: 46, 8: 47}
_LONG_LOOP_TENTHS = 50
_LARGEST_SUBSET = 7
_MOST_GRAVES_TRIED = 64


class Escape(NamedTuple):
    """What follows from one guardian being true. The types are numbered as players do."""

    type: int
    lost: tuple[Candidate, ...]
    argument: str = ""
    # Type 3 makes a naked subset of this size, which is also a hidden subset of that size.
    naked: int = 1
    hidden: int | None = None


def unique_loops(board: Board, *, intact: bool = True) -> Iterator[Deduction]:
    """Rectangles and longer loops on two digits; unless `intact`, some marks are already gone."""
    found = []
    for pair, cells in _loops(board, intact):
        guardians = {c: extra for c in members(cells) if (extra := board.marks[c] & ~pair)}
        length = cells.bit_count()
        technique = "unique_rectangle" if length == 4 else "unique_loop"
        for escape in _escapes(board, guardians):
            effort = escape.naked - 1
            if escape.hidden is not None:
                effort = min(effort, max(escape.hidden - 2, 0))
            premise = (
                f"If {board.names(cells)} held only {listed(members(pair))}, "
                "those could be swapped for a second solution."
            )
            deduction = Deduction(
                technique if intact else "incomplete_rectangle",
                _LOOP_TENTHS.get(length, _LONG_LOOP_TENTHS) + effort,
                cells,
                _text(board, premise, guardians, escape),
                escape.lost,
            )
            found.append((deduction.tenths, escape.type, deduction))
    yield from (deduction for *_, deduction in sorted(found))


def _loops(board: Board, intact: bool) -> Iterator[tuple[int, int]]:
    """Pairs of digits, each with cells that every house has two of, or none."""
    marks = board.marks
    tried = 0
    for start in members(board.with_marks(2, 2)):
        pair = marks[start]
        one, other = (board.spots[digit] for digit in members(pair))
        allowed = (one & other if intact else one | other) & ~as_bits(
            cell for cell in members(tried) if marks[cell] == pair
        )
        tried |= 1 << start
        if allowed.bit_count() >= 4:
            longest = 2 * board.layout.size if intact else 4
            yield from ((pair, cells) for cells in _close(board, start, allowed, longest))


def _close(board: Board, start: int, allowed: int, longest: int) -> Iterator[int]:
    """Give each house with one cell of the loop a second, which takes the other digit."""
    layout, pair = board.layout, board.marks[start]
    # The cells on each side of the swap, and the guardians' cells and digits.
    stack = [((1 << start, 0), 0, 0)]
    while stack:
        board.run.tick()
        sides, guarded, extras = stack.pop()
        cells = sides[0] | sides[1]
        houses = (house for cell in members(cells) for house in layout.houses_of[cell])
        lonely = next((h for h in houses if (h.bits & cells).bit_count() == 1), None)
        if lonely is None:
            yield cells
        elif cells.bit_count() < longest:
            side = int(bool(lonely.bits & sides[0]))
            for cell in members(lonely.bits & allowed & ~cells):
                extra = board.marks[cell] & ~pair
                count, digits = guarded + bool(extra), extras | extra
                if not layout.peers[cell] & sides[side] and (count <= 2 or digits.bit_count() == 1):
                    grown = (
                        (sides[0], sides[1] | 1 << cell)
                        if side
                        else (sides[0] | 1 << cell, sides[1])
                    )
                    stack.append((grown, count, digits))


def graves(board: Board) -> Iterator[Deduction]:
    """The bivalue universal grave (BUG): the deadly pattern is all that is left of the grid."""
    premise = (
        "If every empty cell had two digits left, each with two places in its houses, "
        "they could all be swapped for a second solution."
    )
    for guardians in _grave_guardians(board):
        for escape in sorted(_escapes(board, guardians), key=lambda e: (e.naked, e.type)):
            tenths = 56 if escape.type == 1 else 56 + escape.naked
            text = _text(board, premise, guardians, escape)
            yield Deduction("bug", tenths, as_bits(guardians), text, escape.lost)


def _grave_guardians(board: Board) -> Iterator[Guardians]:
    layout, options = board.layout, {}
    for cell in members(board.with_marks(3, layout.size)):
        digits = members(board.marks[cell])
        crowded = [
            digit
            for digit in digits
            if all((board.spots[digit] & h.bits).bit_count() != 2 for h in layout.houses_of[cell])
        ]
        options[cell] = [as_bits(extra) for extra in combinations(crowded, len(digits) - 2)]
        if not 0 < prod(map(len, options.values())) <= _MOST_GRAVES_TRIED:
            return
    if board.with_marks(0, 1):
        return
    for choice in product(*options.values()):
        guardians = dict(zip(options, choice, strict=True))
        spots = list(board.spots)
        for cell, extra in guardians.items():
            for digit in members(extra):
                spots[digit] &= ~(1 << cell)
        if all((each & h.bits).bit_count() in (0, 2) for each in spots for h in layout.houses):
            yield guardians


def _escapes(board: Board, guardians: Guardians) -> Iterator[Escape]:
    cells = as_bits(guardians)
    extras = as_bits(digit for extra in guardians.values() for digit in members(extra))
    if len(guardians) == 1:
        if lost := board.candidates(cells, board.marks[only(cells)] & ~extras):
            yield Escape(1, lost)
    elif guardians:
        if extras.bit_count() == 1 and (lost := board.seeing_all(cells, extras)):
            yield Escape(2, lost)
        for house in board.layout.houses_holding(cells):
            yield from _subsets(board, house, cells, extras)
            if len(guardians) == 2:
                yield from _locked_digits(board, house, guardians)


def _subsets(board: Board, house: House, cells: int, extras: int) -> Iterator[Escape]:
    """Type 3: the guardians act as one cell of a naked subset."""
    others = members(board.empty & house.bits & ~cells)
    widened = tuple(board.marks[cell] | extras for cell in others)
    for size in range(max(extras.bit_count(), 2), min(len(others), _LARGEST_SUBSET) + 1):
        for chosen, digits in confined(widened, size - 1, size):
            partners = as_bits(others[index] for index in members(chosen))
            shared = board.layout.seeing(cells | partners)
            if lost := board.candidates(shared, digits):
                argument = f" With {board.names(partners)}, that uses up {listed(members(digits))}."
                apart = all(board.marks[cell] & digits & ~extras == 0 for cell in members(cells))
                yield Escape(3, lost, argument, size, len(others) + 2 - size if apart else None)


def _locked_digits(board: Board, house: House, guardians: Guardians) -> Iterator[Escape]:
    """Type 4: one of the two cells takes a digit of the pattern, so the other takes a guardian."""
    cells = as_bits(guardians)
    extras = as_bits(digit for extra in guardians.values() for digit in members(extra))
    for digit in board.layout.digits:
        spots = board.spots[digit] & house.bits
        if spots == cells and not extras >> digit & 1:
            lost = tuple(
                (cell, mark)
                for cell, extra in guardians.items()
                for mark in members(board.marks[cell] & ~extra & ~(1 << digit))
            )
            if lost:
                yield Escape(4, lost, f" The other cell must take the {digit} of {house.name}.")


def _text(board: Board, premise: str, guardians: Guardians, escape: Escape) -> str:
    ways = ", or ".join(
        f"{board.layout.name(cell)} is {listed(members(extra), 'or')}"
        for cell, extra in guardians.items()
    )
    return f"{premise} So {ways}.{escape.argument} Therefore {board.cannot(escape.lost)}."
