"""The generators that a study can name. A generator's fields are its parameters."""

from __future__ import annotations

import re
import time
from dataclasses import dataclass
from random import Random
from typing import Annotated, Any, Protocol, cast

from pydantic import BeforeValidator, ConfigDict, Field, with_config

from ...generate.maze import generator as maze
from ...generate.sliding import generator as sliding
from ...models.errors import InputError, brief, unknown, validated
from ...models.fields import Whole
from ...models.puzzle import Puzzle
from ...models.sudoku import Sudoku

_PATIENCE_SECONDS = 600


def _shape(size: object) -> tuple[int, int]:
    if not (written := re.fullmatch(r"([0-9]{1,7})(?:x([0-9]{1,7}))?", str(size))):
        raise ValueError(f"should be a side such as 4, or a shape such as 3x4, not {brief(size)}")
    return int(written[1]), int(written[2] or written[1])


def _span(rating: object) -> tuple[str, str] | None:
    if rating is None:
        return None
    low, _, high = str(rating).partition("-")
    return low, high or low


Shape = Annotated[tuple[int, int], BeforeValidator(_shape)]
Probability = Annotated[float, Field(ge=0, le=1)]
_strict = with_config(ConfigDict(extra="forbid"))


class Generator(Protocol):
    def make(self, rng: Random, rules: list[Any]) -> Puzzle: ...


@_strict
@dataclass(frozen=True)
class GridMaze:
    size: Shape
    walls: Probability = 0

    def make(self, rng: Random, rules: list[Any]) -> Puzzle:
        return maze.open_grid(rng, *self.size, self.walls).with_rules(*rules)


@_strict
@dataclass(frozen=True)
class TypedMaze:
    size: Shape

    def make(self, rng: Random, rules: list[Any]) -> Puzzle:
        return maze.typed_maze(rng, *self.size, rules, _PATIENCE_SECONDS)


@_strict
@dataclass(frozen=True)
class HardMaze:
    size: Whole
    density: Probability = maze.CRITICAL_DENSITY

    def make(self, rng: Random, rules: list[Any]) -> Puzzle:
        return maze.hard_maze(rng, self.size, self.density).with_rules(*rules)


@_strict
@dataclass(frozen=True)
class SlidingBoard:
    size: Shape
    distance: Whole | None = None

    def make(self, rng: Random, rules: list[Any]) -> Puzzle:
        solved = sliding.solved_board(*self.size, rules=rules)
        deadline = time.monotonic() + _PATIENCE_SECONDS
        if self.distance is None:
            return sliding.solvable(rng, solved, deadline)
        return sliding.at_distance(rng, solved, self.distance, deadline)


@_strict
@dataclass(frozen=True)
class SudokuGrid:
    size: Whole = 9
    rating: Annotated[tuple[float, float] | None, BeforeValidator(_span)] = None
    needs: str | None = None
    symmetry: str = "none"

    def make(self, rng: Random, rules: list[Any]) -> Puzzle:
        from ...generate.sudoku import SudokuOrder

        template, symmetry = Sudoku(size=self.size, rules=tuple(rules)), cast(Any, self.symmetry)
        order = SudokuOrder(template, (self.needs,) if self.needs else (), self.rating, symmetry)
        order.prepare()
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while (puzzle := order.attempt(rng, deadline)) is None:
            pass
        return puzzle


_GENERATORS = {
    "grid_maze": GridMaze,
    "typed_maze": TypedMaze,
    "hard_maze": HardMaze,
    "sliding": SlidingBoard,
    "sudoku": SudokuGrid,
}


def generator(name: str, parameters: dict[str, Any]) -> Generator:
    if name not in _GENERATORS:
        raise InputError(unknown("generator", name, _GENERATORS), ("generate",))
    return validated(_GENERATORS[name], parameters, "parameters")
