"""The generator of sliding puzzles that a study can name."""

from __future__ import annotations

import time
from dataclasses import dataclass
from random import Random
from typing import Any

from ...generate.sliding import SlidingOrder, solved_board
from ...models.fields import Whole
from ...models.puzzle import Puzzle
from ..study.generators import PATIENCE_SECONDS, Shape, strict


@strict
@dataclass(frozen=True)
class SlidingBoard:
    size: Shape
    distance: Whole | None = None

    def make(self, rng: Random, rules: list[Any]) -> Puzzle:
        order = SlidingOrder(solved_board(*self.size, rules=rules), distance=self.distance)
        return order.attempt(rng, time.monotonic() + PATIENCE_SECONDS)


GENERATORS = {"sliding": SlidingBoard}
