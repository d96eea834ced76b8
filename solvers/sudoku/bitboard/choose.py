"""Chooses the candidate to guess."""

import numpy as np

from ...compiled.bits import trailing_zeros
from ...compiled.jit import subroutine
from .board import Vector, several_other_digits
from .vector import load, nonzero_lanes

_ONLY_LANE = np.eye(32, dtype=np.uint32) * np.uint32(0xFFFFFFFF)


@subroutine
def choose(board: Vector, undecided: Vector) -> Vector:
    pairs = undecided & ~several_other_digits(board)
    options = pairs if nonzero_lanes(pairs) else undecided
    options &= load(_ONLY_LANE, trailing_zeros(nonzero_lanes(options)))
    return options & ~(options - 1)
