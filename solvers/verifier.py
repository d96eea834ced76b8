"""Verifies solvers' solutions, each only once."""

from __future__ import annotations

from ..models.problem import Problem, Solution, solution_key
from ..models.verification import Verification, verify


class Verifier:
    """Remembers what `verify` says of each solution, under its `solution_key`."""

    def __init__(self, puzzle: Problem) -> None:
        self._puzzle = puzzle
        self._verifications: dict[str, Verification] = {}

    def add(self, solution: Solution) -> str:
        """Verify the solution unless that has been done, and return its key."""
        if (key := solution_key(solution)) not in self._verifications:
            self._verifications[key] = verify(self._puzzle, solution)
        return key

    def __getitem__(self, key: str) -> Verification:
        return self._verifications[key]
