"""Checks solutions against the rules, sharing nothing with the solver that found them."""

import numpy as np

from ...compiled.jit import kernel, subroutine

_EVERY_DIGIT = 0b11_1111_1110


@kernel
def check(grids: np.ndarray, counts: np.ndarray, solutions: np.ndarray, sound: np.ndarray) -> None:
    """Clear `sound` for each grid whose solutions, two at most, are not all valid and different."""
    for grid in range(len(grids)):
        found = min(counts[grid], solutions.shape[1])
        for solution in range(found):
            sound[grid] &= _solves(grids[grid], solutions[grid, solution])
        if found == 2:
            sound[grid] &= _differ(solutions[grid, 0], solutions[grid, 1])


@subroutine
def _solves(givens: np.ndarray, digits: np.ndarray) -> bool:
    broken = False
    for cell in range(81):
        broken |= (digits[cell] > 9) | ((givens[cell] != 0) & (givens[cell] != digits[cell]))
    if broken:
        return False
    for house in range(9):
        corner = house // 3 * 27 + house % 3 * 3
        row = column = box = 0
        for place in range(9):
            row |= 1 << digits[9 * house + place]
            column |= 1 << digits[9 * place + house]
            box |= 1 << digits[np.uint64(corner + place // 3 * 9 + place % 3)]
        broken |= row & column & box != _EVERY_DIGIT
    return not broken


@subroutine
def _differ(first: np.ndarray, second: np.ndarray) -> bool:
    differ = False
    for cell in range(81):
        differ |= first[cell] != second[cell]
    return differ
