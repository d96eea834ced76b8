"""What the Hypothesis strategies of every kind assume of a drawn puzzle."""

from typing import Any

from hypothesis import assume

from ..solvers import solve

_SECONDS_TO_DECIDE = 10


def having(puzzle: Any, solvable: bool | None, solver: str) -> Any:
    if solvable is not None:
        result = solve(puzzle, solver, "one", timeout=_SECONDS_TO_DECIDE)
        assume(result.status == ("solved" if solvable else "unsolvable"))
    return puzzle
