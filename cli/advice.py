"""Remarks for the user whose answer is right, but perhaps not to the question that they meant."""

from __future__ import annotations

from ..models.kind import part
from ..models.puzzle import Puzzle
from ..solvers import Result
from .output import complain


def advise(puzzle: Puzzle, result: Result) -> None:
    if result.solutions and (alphabet := puzzle.meta.get("alphabet")):
        complain(f"hint: {puzzle.name}: the answer counts from 1, where the file has {alphabet}")
    if result.status == "unsolvable" and (own := part(puzzle.kind, "cli", "advice")):
        for remark in own.when_unsolvable(puzzle):
            complain(f"hint: {puzzle.name}: {remark}")
