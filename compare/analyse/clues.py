"""What a kind tells `analyse` about its clues."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import partial

from ...models.errors import KeyPath
from ...models.problem import Problem
from ...models.puzzle import Puzzle
from ...models.rules import Rule
from .analysis import Change


@dataclass(frozen=True)
class Clue:
    """Something that a setter could take away. `without` makes the puzzle that lacks it.

    A clue that `only_restricts` never allows a solution that the puzzle without it would not. For
    such a clue, `broken` may make the puzzle whose solutions are just those that it keeps out.
    """

    label: str
    without: Callable[[], Problem]
    only_restricts: bool = False
    broken: Callable[[], Problem] | None = None


@dataclass(frozen=True)
class Givens:
    """Clues that do nothing but fix a place's value, by label, and the puzzle without them all."""

    bare: Callable[[], Problem]
    values: dict[str, tuple[KeyPath, int]]


def rule_change(rule: Rule) -> Change:
    return Change(str(rule), ("rules",), rule.to_data())


def rule_clues(puzzle: Puzzle, but: Collection[int] = ()) -> Iterator[Clue]:
    """Each rule as a clue, but for those at these positions."""
    for index, rule in enumerate(puzzle.rules):
        if index not in but:
            others = puzzle.rules[:index] + puzzle.rules[index + 1 :]
            yield Clue(str(rule), partial(puzzle.replace, rules=others))
