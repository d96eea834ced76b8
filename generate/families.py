"""Seeded families of puzzles that expose faults in solvers, and ways to shrink and mirror them.

A kind's `families` module gives `supplier(scope)`.
"""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from ..models import load_kind
from ..models.errors import InputError, brief
from ..models.kind import find_kind, part, parts
from ..models.problem import Solution, Task
from ..models.puzzle import Puzzle
from ..models.rules import Rule
from ..solvers.outside.conventions import Conventions

P = TypeVar("P", bound=Puzzle)
T = TypeVar("T")

# The puzzles that are one step smaller than a given one, the boldest first.
Shrinker = Callable[[P], Iterable[P]]

_MOST_MISSES = 200


@dataclass(frozen=True)
class Scope:
    """What the solver under test is meant to handle."""

    task: Task = "one"
    sizes: tuple[str, ...] = ()
    rules: tuple[Rule, ...] = ()
    features: frozenset[str] = frozenset()
    seed: int = 0
    conventions: Conventions = field(default_factory=Conventions)
    declaration: Any = None  # of a declared kind

    @property
    def is_counting(self) -> bool:
        """Whether the solver must go through every solution, so that there should be few."""
        return self.task in ("count", "all")


@dataclass(frozen=True)
class Family:
    """Puzzles of one sort, simplest first. An exhaustive family holds all that its name says."""

    name: str
    puzzles: Iterator[Puzzle]
    is_exhaustive: bool = False
    first_round: int = 0  # a costly family waits until the cheap ones have had some turns


class Supplier(ABC, Generic[P]):
    """Supplies a hunt with puzzles of one kind."""

    # The solvers that may screen answers, in the order to try them.
    screens: ClassVar[Sequence[str]]
    usual_task: Task = "one"
    example: P  # of the scope's first size, with its rules

    def __init__(self, scope: Scope) -> None:
        self.scope = scope

    @abstractmethod
    def families(self) -> Iterator[Family]: ...

    def admits(self, puzzle: P) -> bool:
        """Whether the solver is meant to handle a puzzle that came from elsewhere."""
        return puzzle.rules == self.scope.rules

    def is_legal(self, puzzle: P) -> bool:
        """Whether the puzzle is free of any clash that shows at a glance."""
        return True

    def excuses(self, puzzle: P) -> Iterable[str]:
        """What a solver may well take for granted, and this solvable puzzle is not."""
        return ()

    def untold(self) -> str | None:
        """What the hunt's puzzles hold, and the solver has no way to be told."""
        return None

    def note_too_hard(self, puzzle: P) -> None:
        """A limit was met on this puzzle, so larger ones may not be worth making."""

    def pictured(self, puzzle: P) -> Puzzle:
        """A puzzle whose picture shows this one best."""
        return puzzle

    @abstractmethod
    def shrinkers(self) -> Sequence[Shrinker[P]]:
        """Ways to shrink. Each is followed as far as it goes, and the least `size` wins."""

    @abstractmethod
    def size(self, puzzle: P) -> tuple[int, ...]: ...

    def describe(self, puzzle: P) -> str:
        return puzzle.summary()

    def mirror(self, puzzle: P) -> tuple[P, Callable[[Solution], Solution]]:
        """The same problem in disguise, and what turns its solutions into this one's.

        Where there is no disguise, the puzzle itself will do: a second call must agree too.
        """
        return puzzle, lambda solution: solution

    def sampled(self, name: str, make: Callable[[Random, int], P | None], wait: int = 0) -> Family:
        """A family whose maker is told how many it has made, so that it can grow bolder."""
        rng = Random(f"{self.scope.seed} {name}")
        return Family(name, _until_barren(make(rng, turn) for turn in count()), first_round=wait)


def supplier_for(kind: str, scope: Scope) -> Supplier[Any]:
    """`kind` may also be a declared kind, by its name or its file."""
    if find_kind(kind) is None:
        scope = replace(scope, declaration=load_kind(kind))
        kind = scope.declaration.base
    if (own := part(kind, "generate", "families")) is None:
        known = ", ".join(parts("generate", "families"))
        raise InputError(f"check has test puzzles of these kinds only: {known}; not {kind}")
    return own.supplier(scope)


def _until_barren(attempts: Iterable[P | None]) -> Iterator[P]:
    misses = 0
    for puzzle in attempts:
        misses = 0 if puzzle else misses + 1
        if puzzle:
            yield puzzle
        elif misses > _MOST_MISSES:
            return


def dimensions(text: str) -> tuple[int, int]:
    """The two numbers in "2x3". One number stands for a square."""
    if not (found := re.fullmatch(r"([1-9][0-9]{0,5})(?:[xX]([1-9][0-9]{0,5}))?", text)):
        raise InputError(f"a size is a number such as 9 or two such as 2x3, not {brief(text)}")
    return int(found[1]), int(found[2] or found[1])


def chunks(items: Sequence[T]) -> Iterator[Sequence[T]]:
    """The whole, its halves, its quarters and so on, down to single items."""
    width = len(items)
    while width:
        yield from (items[start : start + width] for start in range(0, len(items), width))
        width = 0 if width == 1 else (width + 1) // 2
