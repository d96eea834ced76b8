"""How far the basic techniques get, and how well what is left resists trial and error."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from ....solvers.compiled.bits import popcount, trailing_zeros
from ....solvers.compiled.jit import kernel, subroutine
from .singles import (
    ALL_DIGITS,
    BROKEN,
    HOUSES,
    NO_LIMIT,
    PLACED,
    SOLVED,
    State,
    fill_singles,
    start,
)

Grids = NDArray[np.uint8]
Numbers = NDArray[np.int64]

# These reach the same board in any order, so the hardest one needed is the same as the grader's.
BASICS = (
    "naked_single",
    "locked_candidates",
    "naked_pair",
    "x_wing",
    "hidden_pair",
    "naked_triple",
    "swordfish",
    "hidden_triple",
)
BEYOND_BASICS = len(BASICS)
SCORE_OF_A_SURVIVOR = 1000
# With fewer survivors of the first pass, later passes leave none.
_FEWEST_THAT_LAST = 120
_BEFORE_TRIPLES = BASICS.index("naked_triple")


def _tables() -> NDArray[np.int16]:
    """Subsets and fish are one pattern in a 9x9 table of candidates, each 9 * cell + digit."""
    naked = 9 * HOUSES.astype(np.int16)[:, :, None] + np.arange(9, dtype=np.int16)
    fish = np.concatenate((naked[:9].transpose(2, 0, 1), naked[9:18].transpose(2, 0, 1)))
    return np.concatenate((naked, fish, naked.transpose(0, 2, 1)))


_TABLES = _tables()
_FIRST_TABLE = (0, 27, 45, 72)  # of each family: naked subsets, fish, hidden subsets
_CROSSINGS = np.array(
    [
        (*sorted(box & line), *sorted(box - line), *sorted(line - box))
        for box in map(set, HOUSES[18:])
        for line in map(set, HOUSES[:18])
        if box & line
    ],
    np.uint8,
)


@kernel
def hardest_basics(puzzles: Grids, state: State, rows: State, hardest: Numbers) -> None:
    """For each puzzle, the index in `BASICS` of the technique that it needs, or `BEYOND_BASICS`."""
    for p in range(len(puzzles)):
        start(puzzles[p], state)
        hardest[p] = _use_basics(state, rows, BEYOND_BASICS)


@kernel
def resistances(puzzles: Grids, state: State, trial: State, rounds: int, scores: Numbers) -> None:
    """For each puzzle, how many pencil marks survive being tried for some rounds of singles.

    Most puzzles have none left in the end, so those that survive the first pass break ties.
    """
    for p in range(len(puzzles)):
        start(puzzles[p], state)
        scores[p] = 0
        if _use_basics(state, trial, _BEFORE_TRIPLES) == BEYOND_BASICS:
            first = _rule_out_by_trial(state, trial, rounds)
            before, left = first + 1, first if first >= _FEWEST_THAT_LAST else 0
            while 0 < left < before:
                before = left
                is_open = _use_basics(state, trial, _BEFORE_TRIPLES) == BEYOND_BASICS
                left = _rule_out_by_trial(state, trial, rounds) if is_open else 0
            scores[p] = SCORE_OF_A_SURVIVOR * left + first


@subroutine
def _rule_out_by_trial(state: State, trial: State, rounds: int) -> int:
    survivors = 0
    for cell in range(81):
        untried = state[cell] if state[cell] < PLACED else 0
        while untried:
            digit = untried & -untried
            untried ^= digit
            for other in range(81):
                trial[other] = state[other]
            trial[cell] = digit
            if fill_singles(trial, rounds) == BROKEN:
                state[cell] ^= digit
            else:
                survivors += 1
    return survivors


@subroutine
def _use_basics(state: State, rows: State, count: int) -> int:
    """Use the first `count` basics, and give the index of the hardest if that solves the grid."""
    hardest = 0
    while fill_singles(state, NO_LIMIT) != SOLVED:
        level = 1
        if not _lock(state):
            level = 2
            while level < count and not _confine(
                state, rows, (level - 2) % 3, level >= _BEFORE_TRIPLES
            ):
                level += 1
        if level >= count:
            return BEYOND_BASICS
        hardest = max(hardest, level)
    return hardest


@subroutine
def _lock(state: State) -> bool:
    """Where a box and a line cross, a digit that the rest of one lacks leaves the rest of both."""
    changed = False
    for crossing in range(len(_CROSSINGS)):
        cells = _CROSSINGS[crossing]
        in_box = in_line = 0
        for i in range(3, 9):
            in_box |= state[cells[i]]
            in_line |= state[cells[i + 6]]
        shared = state[cells[0]] | state[cells[1]] | state[cells[2]]
        locked = shared & (in_box ^ in_line) & ALL_DIGITS
        if locked:
            changed = True
            for i in range(3, 15):
                state[cells[i]] &= ~locked
    return changed


@subroutine
def _confine(state: State, rows: State, family: int, is_triple: bool) -> bool:
    """Where two or three rows of a table lie in as many columns, clear those in the other rows."""
    size = 3 if is_triple else 2
    for table in range(_FIRST_TABLE[family], _FIRST_TABLE[family + 1]):
        for row in range(9):
            rows[row] = 0
            for column in range(9):
                cell, digit = divmod(_TABLES[table, row, column], 9)
                rows[row] |= (state[cell] >> digit & 1) << column
        for a in range(9):
            for b in range(a + 1, 9 if 2 <= popcount(rows[a]) <= size else 0):
                for c in range(b + 1, 9) if is_triple else range(b, b + 1):
                    columns = rows[a] | rows[b] | rows[c]
                    chosen = 1 << a | 1 << b | 1 << c
                    if popcount(columns) == size and _clear(state, rows, table, chosen, columns):
                        return True
    return False


@subroutine
def _clear(state: State, rows: State, table: int, chosen: int, columns: int) -> bool:
    changed = False
    for row in range(9):
        doomed = 0 if chosen >> row & 1 else rows[row] & columns
        while doomed:
            cell, digit = divmod(_TABLES[table, row, trailing_zeros(doomed)], 9)
            state[cell] &= ~(1 << digit)
            doomed &= doomed - 1
            changed = True
    return changed
