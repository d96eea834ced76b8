"""Slips that leave a sliding puzzle with no plan."""

from __future__ import annotations

from collections.abc import Iterator

from ...models.sliding import Sliding
from ...models.sliding.sign import SignTest, sign_test


def when_unsolvable(puzzle: Sliding) -> Iterator[str]:
    if puzzle.goal != "standard" or puzzle.settings.fixed:
        return
    own, other = sign_test(puzzle), sign_test(puzzle.replace(goal="blank_first"))
    if isinstance(own, SignTest) and isinstance(other, SignTest) and own.passes < other.passes:
        yield "this board can reach the goal that has the blank first; try --goal blank_first"
