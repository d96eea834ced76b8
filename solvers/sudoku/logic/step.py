"""What a technique finds, and the step that a player sees."""

from __future__ import annotations

from dataclasses import dataclass
from math import isqrt
from typing import Any, NamedTuple

from .sets import members

# A cell, numbered row by row from 0, and a digit.
Candidate = tuple[int, int]


class Deduction(NamedTuple):
    """What a technique finds. Ratings are in tenths here, so that they add up exactly."""

    technique: str
    tenths: int
    cells: int
    text: str
    eliminations: tuple[Candidate, ...] = ()
    placements: tuple[Candidate, ...] = ()


@dataclass(frozen=True)
class Step:
    """One deduction. Cells are numbered row by row from 0, and `grid` is as it was before.

    `cells` are those that the reasoning rests on. A placement also rubs its digit out of the cells
    that see it; `eliminations` does not list those.
    """

    technique: str
    rating: float
    cells: tuple[int, ...]
    placements: tuple[Candidate, ...]
    eliminations: tuple[Candidate, ...]
    text: str
    grid: tuple[int, ...]
    _marks: tuple[int, ...]

    @property
    def pencil_marks(self) -> tuple[tuple[int, ...], ...]:
        """The digits that each cell could hold before the step; none for a filled cell."""
        return tuple(map(members, self._marks))

    def to_data(self) -> dict[str, Any]:
        """The step as `--json` prints it, with cells named like r1c1."""
        size = isqrt(len(self.grid))

        def name(cell: int) -> str:
            return f"r{cell // size + 1}c{cell % size + 1}"

        def named(candidates: tuple[Candidate, ...]) -> list[dict[str, Any]]:
            return [{"cell": name(cell), "digit": digit} for cell, digit in candidates]

        return {
            "technique": self.technique,
            "rating": self.rating,
            "cells": [name(cell) for cell in self.cells],
            "placements": named(self.placements),
            "eliminations": named(self.eliminations),
            "text": self.text,
            "pencil_marks": {name(c): list(m) for c, m in enumerate(self.pencil_marks) if m},
        }
