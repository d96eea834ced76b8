"""What each kind of puzzle hands over to be framed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ...models.puzzle import Puzzle
from ..shapes import Picture


@dataclass(frozen=True)
class Sketch:
    """The board, and in words all that it does not show, so that no rule is invisible."""

    board: Picture
    captions: Sequence[str] = ()


def own_rules(puzzle: Puzzle) -> list[str]:
    """The user's own rules, and the definitions that they may use."""
    rules = [
        f"{rule} (in Python)" if rule.function else str(rule) for rule in puzzle.declared.rules
    ]
    return rules + [f"{head} means {body}" for head, body in puzzle.define.items() if rules]


def listed_rules(puzzle: Puzzle) -> list[str]:
    """Every rule as the user wrote it."""
    own = puzzle.declared.rules
    return [str(rule) for rule in puzzle.rules if rule not in own] + own_rules(puzzle)


def explained_rules(puzzle: Puzzle) -> list[str]:
    """Every rule, with what it means for those who have not read the manual."""
    known, own = puzzle.built_in_rules(), puzzle.declared.rules
    built_in = [f"{rule}. {known[rule.name].meaning}." for rule in puzzle.rules if rule not in own]
    return [each.replace("`", "") for each in built_in] + own_rules(puzzle)
