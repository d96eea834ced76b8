"""Checks a DRAT proof that a formula has no solution. It shares no code with any solver."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path


def drat_fault(
    formula: str | os.PathLike[str],
    proof: str | os.PathLike[str],
    tick: Callable[[], None] = lambda: None,
) -> str | None:
    """Why the DRAT file does not refute the DIMACS file, or None if it does.

    `tick` is called often, and may raise to stop the check.
    """
    from . import checker
    from .reading import read_formula, read_proof

    clauses = read_formula(Path(formula), tick)
    steps, is_deletion = read_proof(Path(proof), tick)
    state = checker.start(clauses, steps, is_deletion)
    while (outcome := checker.resume(state)) == checker.PAUSED:
        tick()
    if outcome == checker.UNJUSTIFIED:
        return f"step {checker.step_reached(state):,} does not follow from the clauses before it"
    return None if outcome == checker.REFUTED else "the proof ends without a contradiction"


def load_checker() -> None:
    """Compile the checker, or load it, by running it on nothing."""
    import numpy as np

    from . import checker

    nothing = np.zeros(0, np.int32)
    checker.resume(checker.start(nothing, nothing, np.zeros(0, np.bool_)))
