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

from ..models.problem import Unfinished
from ..models.puzzle import Puzzle


@dataclass(frozen=True)
class Order(ABC):
    """A request for puzzles. Its fields are the whole of the request."""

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


def stop_at(deadline: float) -> None:
    if time.monotonic() >= deadline:
        raise Unfinished("the time limit ran out")


def seconds_until(deadline: float) -> float | None:
    return None if math.isinf(deadline) else max(deadline - time.monotonic(), 0)
