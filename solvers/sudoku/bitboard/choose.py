"""Chooses the candidate to guess, which decides the size of the search.

The best guess has just one alternative, so that both branches fill a cell, and sets off a long
chain of others. A chain runs through *pairs*, the cells with two candidates: so guess in a pair,
with the digit and in the band that have the most of them.
"""

import numpy as np

from ...compiled.bits import trailing_zeros
from ...compiled.jit import subroutine
from .board import (
    CELLS,
    Vector,
    next_band,
    previous_band,
    several_other_digits,
    whole_rows,
    without_first,
)
from .vector import LANES, bit_counts, lane_max, load, nonzero_lanes, where_nonzero

_ONLY_LANE = np.eye(LANES, dtype=np.uint32) * CELLS


@subroutine
def choose(undecided: Vector) -> Vector:
    """One of the candidates of the cells that are not filled yet, alone on a board."""
    pairs = undecided & ~several_other_digits(undecided)
    options = pairs
    if not nonzero_lanes(options):
        options = undecided & ~whole_rows(without_first(without_first(undecided)))  # Two in a row.
    if not nonzero_lanes(options):
        options = undecided
    # A pair counts as eight other candidates, and the digit's own band counts twice.
    weight = (bit_counts(pairs) << 3) + bit_counts(undecided)
    score = ((weight << 1) + next_band(weight) + previous_band(weight)) & where_nonzero(options)
    best_lanes = ~nonzero_lanes(score ^ lane_max(score))
    options &= load(_ONLY_LANE, trailing_zeros(best_lanes))
    return options & ~(options - 1)
