"""Checks a solution against a puzzle's rules directly, with no model and no solver."""

from __future__ import annotations

from dataclasses import dataclass

from .core.model import Model
from .declared.built import BuiltModel
from .errors import brief
from .problem import Cost, Problem, Solution


@dataclass(frozen=True)
class Verification:
    """True for a valid solution, which may have a `cost`. An invalid one has a `reason`."""

    reason: str | None = None
    cost: Cost | None = None

    def __bool__(self) -> bool:
        return self.reason is None


def verify(puzzle: Problem | Model, solution: Solution) -> Verification:
    """Whether the solution keeps every rule of the puzzle."""
    problem = as_problem(puzzle)
    if not isinstance(solution, dict):
        return Verification(f"a solution is a mapping, not {brief(solution)}")
    reason = problem.violation(solution)
    return Verification(reason) if reason else Verification(cost=problem.cost(solution))


def as_problem(puzzle: Problem | Model) -> Problem:
    if isinstance(puzzle, Model):
        return BuiltModel(puzzle.name, puzzle.freeze())
    if not isinstance(puzzle, Problem):
        raise TypeError(f"expected a puzzle or a Model, not {brief(puzzle)}; load() reads a file")
    return puzzle
