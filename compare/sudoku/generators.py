"""The generator of sudoku that a study can name."""

from __future__ import annotations

import time
from dataclasses import dataclass
from random import Random
from typing import Annotated, Any, cast

from pydantic import BeforeValidator

from ...generate.sudoku import SudokuOrder
from ...models.fields import Whole
from ...models.puzzle import Puzzle
from ...models.sudoku import Sudoku
from ..study.generators import PATIENCE_SECONDS, strict


def _span(rating: object) -> tuple[str, str] | None:
    if rating is None:
        return None
    low, _, high = str(rating).partition("-")
    return low, high or low


@strict
@dataclass(frozen=True)
class SudokuGrid:
    size: Whole = 9
    rating: Annotated[tuple[float, float] | None, BeforeValidator(_span)] = None
    needs: str | None = None
    symmetry: str = "none"

    def make(self, rng: Random, rules: list[Any]) -> Puzzle:
        template, symmetry = Sudoku(size=self.size, rules=tuple(rules)), cast(Any, self.symmetry)
        order = SudokuOrder(template, (self.needs,) if self.needs else (), self.rating, symmetry)
        order.prepare()
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (puzzle := order.attempt(rng, deadline)) is None:
            pass
        return puzzle


GENERATORS = {"sudoku": SudokuGrid}
