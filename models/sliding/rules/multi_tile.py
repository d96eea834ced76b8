"""The rule `multi_tile`."""

from collections.abc import Collection
from itertools import groupby
from typing import Any

from ...core.plan import Plan
from ...errors import InputError
from ..action import Move, forbid_repeats
from ..puzzle import Sliding
from ..replay import Replay
from ..settings import Settings
from ..shortcuts import needs_idle_moves
from .base import SlidingRule

CLASH = "weights and multi_tile each set the cost of a move; keep one"


class MultiTile(SlidingRule):
    def read(self, value: Any, tiles: Collection[int], earlier: Settings) -> bool:
        if earlier.weights:
            raise InputError(CLASH)
        return True

    def longest_run(self, puzzle: Sliding, letter: str) -> int:
        # A run that meets no edge restores its line after `period` steps. Only a rule on the
        # length can want such a run, and a second period then shows that the plan is not unique.
        side = puzzle.height if letter in "UD" else puzzle.width
        period = side * (side - 1)
        return 2 * period if needs_idle_moves(puzzle) else period - 1

    def post(self, puzzle: Sliding, plan: Plan[Move]) -> None:
        forbid_repeats(plan, lambda move: move.letters[0])  # two such runs would be one move

    def score(self, puzzle: Sliding, replay: Replay) -> None:
        replay.length = replay.cost = sum(1 for _ in groupby(replay.letters))


RULE = MultiTile(
    "multi_tile",
    "nothing",
    "A run of one letter is one move, for the cost, `length` and `max_moves`",
)
