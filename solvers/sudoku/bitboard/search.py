"""Depth-first search over a batch of grids, which can stop after any board and carry on later.

`stack` holds the boards that wait to be searched, one a row. A guess replaces a board by two: one
where the candidate is wrong, and above it one where it is right. Each level fills another cell, so
the stack is never deeper than the grid has cells.
"""

import numpy as np

from ...compiled.jit import kernel
from .board import other_digits, read_grid, write_grid
from .choose import choose
from .deduce import deduce
from .vector import load, nonzero_lanes, store

STACK_ROWS = 82


@kernel
def search(
    grids: np.ndarray,
    limit: int,
    counts: np.ndarray,
    guesses: np.ndarray,
    solutions: np.ndarray,
    stack: np.ndarray,
    at: int,
    waiting: int,
    budget: int,
) -> tuple[int, int]:
    """Search `budget` boards, from grid `at` with `waiting` boards on the stack; return both anew.

    Adds to each grid's `counts`, up to `limit`, and `guesses`. Solution k of grid g goes to
    `solutions[g, k]` if there is such a place.
    """
    while at < len(grids) and budget > 0:
        if waiting == 0:
            read_grid(grids[at], stack)
            waiting = 1
        while waiting > 0 and budget > 0:
            budget -= 1
            waiting -= 1
            board, alive = deduce(load(stack, waiting))
            if not alive:
                continue
            undecided = board & other_digits(board)
            if nonzero_lanes(undecided):
                guess = choose(undecided)
                store(stack, waiting, board ^ guess)
                store(stack, waiting + 1, board & ~other_digits(guess))
                waiting += 2
                guesses[at] += 1
                continue
            if counts[at] < solutions.shape[1]:
                store(stack, waiting, board)
                write_grid(stack[waiting], solutions[at, counts[at]])
            counts[at] += 1
            if counts[at] >= limit:
                waiting = 0
        if waiting == 0:
            at += 1
    return at, waiting
