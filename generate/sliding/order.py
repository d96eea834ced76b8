"""An order for sliding puzzles, which `generate` fills."""

from __future__ import annotations

import random
from dataclasses import dataclass

from ...models.puzzle import Puzzle
from ...models.sliding import Sliding
from ..order import Order
from .generator import at_distance, solvable, unsolvable


@dataclass(frozen=True)
class SlidingOrder(Order):
    """Shuffles of the template's goal: solvable, unsolvable, or at an exact distance."""

    template: Sliding
    unsolvable: bool = False
    distance: int | None = None

    def attempt(self, rng: random.Random, deadline: float) -> Puzzle:
        if self.distance is not None:
            return at_distance(rng, self.template, self.distance, deadline)
        return (unsolvable if self.unsolvable else solvable)(rng, self.template, deadline)
