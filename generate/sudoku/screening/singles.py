"""Fills in the naked and hidden singles of a classic grid.

A *state* is 81 words. Bits 0 to 8 of a word are the cell's possible digits, and `PLACED` is set
once its only digit has been rubbed out of its peers.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from ....models.sudoku import Sudoku
from ....solvers.compiled.jit import subroutine

State = NDArray[np.int32]

ALL_DIGITS, PLACED = 0b1_1111_1111, 1 << 9
HOUSES = np.array(Sudoku(size=9).houses, np.uint8)  # rows, columns, boxes
PEERS = np.array(
    [sorted({*HOUSES[np.any(cell == HOUSES, axis=1)].flat} - {cell}) for cell in range(81)],
    np.uint8,
)
STUCK, SOLVED, BROKEN = range(3)
NO_LIMIT = 81


@subroutine
def start(givens: NDArray[np.uint8], state: State) -> None:
    for cell in range(81):
        state[cell] = 1 << (givens[cell] - 1) if givens[cell] else ALL_DIGITS


@subroutine
def fill_singles(state: State, rounds: int) -> int:
    """Place naked and then hidden singles, at most so many times over."""
    for _ in range(rounds):
        placed = 0
        for cell in range(81):
            marks = state[cell]
            if marks & (marks - 1) == 0 and marks < PLACED:
                if marks == 0:
                    return BROKEN
                for i in range(20):
                    state[PEERS[cell, i]] &= ~marks
                state[cell] = marks | PLACED
                placed += 1
        unfinished = 0
        for house in range(27):
            once = again = done = 0
            for i in range(9):
                marks = state[HOUSES[house, i]]
                again |= once & marks
                once |= marks
                done |= marks * (marks >> 9)
            if once & ALL_DIGITS != ALL_DIGITS:
                return BROKEN
            unfinished |= ALL_DIGITS & ~done
            hidden = ALL_DIGITS & ~again & ~done
            for i in range(9 if hidden else 0):
                marks = state[HOUSES[house, i]] & hidden
                if marks & (marks - 1):
                    return BROKEN
                if marks:
                    state[HOUSES[house, i]] = marks
                    placed += 1
        if not unfinished:
            return SOLVED
        if not placed:
            break
    return STUCK
