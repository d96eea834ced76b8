"""Slips that leave a sliding puzzle with no plan."""

from __future__ import annotations

from collections.abc import Iterator

from ...models.sliding import Sliding
from ...models.sliding.sign import SignTest, sign_test

_OTHER_GOALS = {"blank_first": "has the blank first", "snail": "winds inwards"}


def when_unsolvable(puzzle: Sliding) -> Iterator[str]:
    if puzzle.goal != "standard" or puzzle.settings.fixed or _passes(puzzle) is not False:
        return
    for goal, looks in _OTHER_GOALS.items():
        if _passes(puzzle.replace(goal=goal)):
            yield f"this board can reach the goal that {looks}; try --goal {goal}"


def _passes(puzzle: Sliding) -> bool | None:
    test = sign_test(puzzle)
    return test.passes if isinstance(test, SignTest) else None
