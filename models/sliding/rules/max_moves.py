"""The rule `max_moves`."""

from collections.abc import Collection
from typing import Annotated, Any

from pydantic import Field

from ...core.plan import Plan
from ...errors import InputError, validated
from ...fields import Whole
from ..action import Move
from ..puzzle import Sliding
from ..replay import Replay
from ..settings import Settings
from .base import LARGEST, SlidingRule

_Moves = Annotated[Whole, Field(ge=0, le=LARGEST)]


class MaxMoves(SlidingRule):
    default = None

    def read(self, value: Any, tiles: Collection[int], earlier: Settings) -> int:
        moves = validated(_Moves, value)
        if earlier.max_moves not in (None, moves):
            raise InputError(f"an earlier rule sets max_moves to {earlier.max_moves}")
        return moves

    def post(self, puzzle: Sliding, plan: Plan[Move]) -> None:
        plan.model.add(plan.length <= puzzle.settings.max_moves, self.name)

    def violation(self, puzzle: Sliding, replay: Replay) -> str | None:
        if replay.length > (limit := puzzle.settings.max_moves):
            return f"the plan has {replay.length} moves, but max_moves is {limit}"
        return None


RULE = MaxMoves("max_moves", "a number", "A plan has at most this many moves")
