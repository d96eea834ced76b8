"""An order says what puzzles are wanted, and knows how to try for one."""

from __future__ import annotations

import dataclasses
import hashlib
import json
import math
import random
import time
from abc import ABC, abstractmethod
from dataclasses import dataclass

from ..models.puzzle import Puzzle
from ..models.rules import Rule
from ..models.sliding import Sliding


@dataclass(frozen=True)
class Order(ABC):
    """Its fields are the whole of the request."""

    def prepare(self) -> None:  # noqa: B027
        """Import and compile. This is left out of the time limit."""

    @abstractmethod
    def attempt(self, rng: random.Random, deadline: float) -> Puzzle | None:
        """Do a bounded amount of work, whose outcome depends on `rng` alone.

        Passing `deadline`, a time on `time.monotonic`'s clock, raises `Unfinished`.
        """

    def likenesses(self, puzzle: Puzzle) -> set[str]:
        """Two puzzles that share one of these are too much alike for one bank."""
        return {puzzle.fingerprint()}

    def key(self) -> str:
        """The same for equal orders, in any process."""
        values = [getattr(self, field.name) for field in dataclasses.fields(self)]
        text = json.dumps([type(self).__name__, *values], default=_as_text)
        return hashlib.sha256(text.encode()).hexdigest()[:12]


def _as_text(value: object) -> str:
    return value.fingerprint() if isinstance(value, Puzzle) else str(value)


def seconds_until(deadline: float) -> float | None:
    return None if math.isinf(deadline) else max(deadline - time.monotonic(), 0)


@dataclass(frozen=True)
class MazeOrder(Order):
    """Typed mazes with exactly one solution."""

    rows: int
    columns: int
    rules: tuple[Rule, ...] = ()

    def attempt(self, rng: random.Random, deadline: float) -> Puzzle:
        from .maze.generator import typed_maze

        return typed_maze(rng, self.rows, self.columns, self.rules, seconds_until(deadline))


@dataclass(frozen=True)
class HardMazeOrder(Order):
    """Mazes near the density at which a path stops existing."""

    size: int
    density: float | None = None
    rules: tuple[Rule, ...] = ()

    def attempt(self, rng: random.Random, deadline: float) -> Puzzle:
        from .maze.generator import CRITICAL_DENSITY, hard_maze

        density = CRITICAL_DENSITY if self.density is None else self.density
        return hard_maze(rng, self.size, density).with_rules(*self.rules)


@dataclass(frozen=True)
class SlidingOrder(Order):
    """Shuffles of the template's goal: solvable, unsolvable, or at an exact distance."""

    template: Sliding
    unsolvable: bool = False
    distance: int | None = None

    def attempt(self, rng: random.Random, deadline: float) -> Puzzle:
        from .sliding.generator import at_distance, solvable, unsolvable

        if self.distance is not None:
            return at_distance(rng, self.template, self.distance, deadline)
        return (unsolvable if self.unsolvable else solvable)(rng, self.template, deadline)
