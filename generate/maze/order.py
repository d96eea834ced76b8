"""Orders for mazes, which `generate` fills."""

from __future__ import annotations

import random
from dataclasses import dataclass

from ...models.puzzle import Puzzle
from ...models.rules import Rule
from ..order import Order, seconds_until
from .generator import CRITICAL_DENSITY, hard_maze, typed_maze


@dataclass(frozen=True)
class MazeOrder(Order):
    """Typed mazes with exactly one solution."""

    rows: int
    columns: int
    rules: tuple[Rule, ...] = ()

    def prepare(self) -> None:
        # A huge maze may run out of time before it needs a solver, so it does not wait for one.
        if self.rows * self.columns <= 10_000:
            typed_maze(random.Random(0), 3, 3)

    def attempt(self, rng: random.Random, deadline: float) -> Puzzle:
        return typed_maze(rng, self.rows, self.columns, self.rules, seconds_until(deadline))


@dataclass(frozen=True)
class HardMazeOrder(Order):
    """Mazes near the density at which a path stops existing."""

    size: int
    density: float | None = None
    rules: tuple[Rule, ...] = ()

    def attempt(self, rng: random.Random, deadline: float) -> Puzzle:
        density = CRITICAL_DENSITY if self.density is None else self.density
        return hard_maze(rng, self.size, density).with_rules(*self.rules)
