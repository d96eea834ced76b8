"""The generators of mazes that a study can name."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random
from typing import Any

from ...generate.maze.generator import CRITICAL_DENSITY, hard_maze, open_grid, typed_maze
from ...models.fields import Whole
from ...models.puzzle import Puzzle
from ..study.generators import PATIENCE_SECONDS, Probability, Shape, strict


@strict
@dataclass(frozen=True)
class GridMaze:
    size: Shape
    walls: Probability = 0

    def make(self, rng: Random, rules: list[Any]) -> Puzzle:
        return open_grid(rng, *self.size, self.walls).with_rules(*rules)


@strict
@dataclass(frozen=True)
class TypedMaze:
    size: Shape

    def make(self, rng: Random, rules: list[Any]) -> Puzzle:
        return typed_maze(rng, *self.size, rules, PATIENCE_SECONDS)


@strict
@dataclass(frozen=True)
class HardMaze:
    size: Whole
    density: Probability = CRITICAL_DENSITY

    def make(self, rng: Random, rules: list[Any]) -> Puzzle:
        return hard_maze(rng, self.size, self.density).with_rules(*rules)


GENERATORS = {"grid_maze": GridMaze, "typed_maze": TypedMaze, "hard_maze": HardMaze}
