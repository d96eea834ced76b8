"""The techniques that rest on one clue, or on a few that lie together."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from ..sets import as_bits, members
from ..step import Deduction
from ..words import capitalised, listed
from .board import VariantBoard
from .clue import Clue
from .fillings import Fillings
from .listing import list_fillings

# How many ways a player could be asked to go through, where several clues are filled together.
_MOST_TOGETHER = 5000
_MOST_TOLD = 4


def lone_rules(board: VariantBoard) -> Iterator[Deduction]:
    for clue, lost in _unused(board, board.clues):
        tenths = 24 + min(max(board.open_count(clue) - 2, 0), 5)
        yield _deduction(board, "rule", tenths, clue.bits, _premise(board, clue), lost)


def house_sums(board: VariantBoard) -> Iterator[Deduction]:
    for clue, lost in _unused(board, board.sums):
        premise = capitalised(clue.origin)
        tenths = 37 + max(len(clue.cells) - 2, 0)
        yield _deduction(board, "house_sum", tenths, clue.bits, f"{premise}, so", lost)


def needed_digits(board: VariantBoard) -> Iterator[Deduction]:
    """A clue must hold a digit, so the cells that see all its places there cannot."""
    for clue in board.clues:
        for each in clue.inferences(board.state, board.layout):
            if each.kind == "needs" and (lost := each.lost & board.state):
                premise = (
                    f"{capitalised(clue.name)} needs {listed(members(each.digits))} "
                    f"in {board.names(each.cells, 'or')}, so"
                )
                yield _deduction(board, "needed_digit", 30, clue.bits, premise, lost)


def confined_digits(board: VariantBoard) -> Iterator[Deduction]:
    """A house's places for a digit all lie in one clue, which must then hold it."""
    for clue in board.clues:
        if clue.fillings is None or board.open_count(clue) < 2:
            continue
        board.run.tick()
        marks, live = board.packing.marks(board.state, clue.cells), clue.live(board.state)
        for house in board.layout.houses:
            if (house.bits & clue.bits & board.empty).bit_count() < 2:
                continue
            kept, digits = live, []
            for digit in board.layout.digits:
                spots = board.spots[digit] & house.bits
                if spots and not spots & ~clue.bits:
                    fewer = kept & clue.fillings.with_digit(digit, clue.places(spots))
                    digits += [digit] * (fewer != kept)
                    kept = fewer
            if digits and (lost := _lost(board, clue.cells, clue.fillings.unused(kept, marks))):
                premise = (
                    f"In {house.name}, {listed(digits)} can only go in {clue.name}. "
                    f"However it is filled with {'that' if len(digits) == 1 else 'those'},"
                )
                yield _deduction(board, "confined_digit", 33, clue.bits | house.bits, premise, lost)


def rule_pairs(board: VariantBoard) -> Iterator[Deduction]:
    """Two clues that overlap, or see much of each other, are filled together."""
    strict = {clue for clue in _listed(board) if _is_strict(board, clue)}
    for one, other in combinations(_listed(board), 2):
        if one not in strict and other not in strict:
            continue
        ours, theirs = one.bits & board.empty, other.bits & board.empty
        if _meet(board, ours, theirs) and (lost := _together(board, (one, other), ours | theirs)):
            premise = f"However {one.name} and {other.name} are filled together,"
            yield _deduction(board, "rule_pair", 45, one.bits | other.bits, premise, lost)


def rules_in_houses(board: VariantBoard) -> Iterator[Deduction]:
    """A house is filled as a whole, under the clues that reach into it."""
    for house in board.layout.houses:
        cells = house.bits & board.empty
        clues = [clue for clue in _listed(board) if (clue.bits & cells).bit_count() > 1]
        if clues and (lost := _together(board, clues, cells)):
            for spare in list(clues):
                fewer = [clue for clue in clues if clue is not spare]
                if fewer and (still := _together(board, fewer, cells)):
                    clues, lost = fewer, still
            names = listed(dict.fromkeys(clue.name for clue in clues))
            premise = f"However {house.name} is filled to suit {names},"
            body = house.bits | as_bits(cell for clue in clues for cell in clue.cells)
            yield _deduction(board, "rules_in_house", 55, body, premise, lost)


def _unused(board: VariantBoard, clues: Sequence[Clue]) -> Iterator[tuple[Clue, int]]:
    for clue in clues:
        board.run.tick()
        for each in clue.inferences(board.state, board.layout):
            if each.kind == "unused":
                yield clue, each.lost


def _listed(board: VariantBoard) -> list[Clue]:
    """The clues with two empty cells or more, and few enough fillings to combine."""
    if "listed" not in board.views:
        unsettled = (clue for clue in board.clues if board.open_count(clue) > 1)
        counts = ((clue, clue.live(board.state).bit_count()) for clue in unsettled)
        board.views["listed"] = [clue for clue, count in counts if 0 < count <= _MOST_TOGETHER]
    return board.views["listed"]


def _is_strict(board: VariantBoard, clue: Clue) -> bool:
    """Whether it forbids at least half of what its marks allow, as a missing dot seldom does."""
    ways = math.prod(board.marks[cell].bit_count() for cell in members(clue.bits & board.empty))
    return 2 * clue.live(board.state).bit_count() <= ways


def _meet(board: VariantBoard, ours: int, theirs: int) -> bool:
    """Whether two clues' cells are linked by more than the pencil marks of one shared cell."""
    shared, peers = (ours & theirs).bit_count(), board.layout.peers
    sightings = sum([(peers[c] & theirs & ~ours).bit_count() for c in members(ours & ~theirs)])
    return shared > 1 or sightings >= (1 if shared else 4)


def _together(board: VariantBoard, clues: Sequence[Clue], cells: int) -> int:
    """The candidates of these cells that are in no filling of them that suits all the clues."""
    state, scope = board.state, board.packing.within(cells)
    for clue in clues:
        scope |= clue.scope
    if board.notes.get(key := (cells, *clues)) == state & scope:
        return 0
    order = dict.fromkeys([*(cell for clue in clues for cell in clue.cells), *members(cells)])
    marks = {cell: board.marks[cell] for cell in order if cells >> cell & 1}
    allowed = [clue.allowed(state, cells) for clue in clues]
    rows = list_fillings(marks, allowed, board.layout.peers, _MOST_TOGETHER, board.run.tick)
    if rows is not None:
        fillings = Fillings(rows, board.layout.size)
        if lost := _lost(board, list(marks), fillings.unused(fillings.all, list(marks.values()))):
            return lost
    board.notes[key] = state & scope
    return 0


def _lost(board: VariantBoard, cells: Sequence[int], unused: Sequence[int]) -> int:
    return board.packing.pack(cells, unused) & board.packing.within(board.empty)


def _premise(board: VariantBoard, clue: Clue) -> str:
    """The plainest reason that there is for what a clue alone rules out."""
    cells, name = clue.bits & board.empty, board.layout.name
    filled = [f"{name(cell)} = {board.grid[cell]}" for cell in clue.cells if board.grid[cell]]
    opening = f"With {listed(filled)}, " if 0 < len(filled) <= _MOST_TOLD else ""
    reason = f"however {clue.name} is filled,"
    if cells.bit_count() == 1:
        reason = f"{clue.name} means that"
    elif 0 < clue.live(board.state).bit_count() <= _MOST_TOGETHER:
        order, rows = clue.allowed(board.state, cells)
        sets = np.unique(np.sort(rows), axis=0).tolist()
        if len(rows) <= _MOST_TOLD:
            ways = listed(("-".join(map(str, row)) for row in sorted(rows.tolist())), "or")
            reason = f"{clue.name} leaves only {ways} for {'-'.join(map(name, order))}, so"
        elif len(sets) <= _MOST_TOLD:
            ways = listed(("{" + ", ".join(map(str, each)) + "}" for each in sets), "or")
            reason = f"{clue.name} can only {'be finished with' if filled else 'hold'} {ways}, so"
    return capitalised(opening + reason)


def _deduction(
    board: VariantBoard, technique: str, tenths: int, cells: int, premise: str, lost: int
) -> Deduction:
    text = f"{premise} {board.outcome(board.state, lost)}."
    return Deduction(technique, tenths, cells, text, board.packing.candidates(lost))
