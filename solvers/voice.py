"""Tells whether two solvers are two opinions, and whether they could share a mistake."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from itertools import combinations


@dataclass(frozen=True)
class Voice:
    """A program, whatever its name and options, and where it gets the meaning of the rules."""

    program: Hashable
    relies_on: frozenset[str]

    def is_independent_of(self, other: Voice) -> bool:
        return self.program != other.program and self.relies_on.isdisjoint(other.relies_on)

    def with_sides_joined(self) -> Voice:
        """The voice on a puzzle whose `verify` runs a part of its model."""
        also = {"model"} if "verify" in self.relies_on else set[str]()
        return Voice(self.program, self.relies_on | also)


def are_several(voices: Iterable[Voice]) -> bool:
    return len({voice.program for voice in voices}) > 1


def are_independent(voices: Iterable[Voice]) -> bool:
    """Whether some two of them share no code that gives the rules their meaning."""
    return any(one.is_independent_of(other) for one, other in combinations(set(voices), 2))
