"""The rule `weights`."""

from collections.abc import Collection, Mapping
from typing import Annotated, Any, ClassVar

from pydantic import Field

from ...core.expressions import element
from ...core.plan import Plan
from ...errors import InputError, validated
from ...fields import Whole
from ..action import Move
from ..puzzle import Sliding
from ..replay import Replay
from ..settings import Settings, known_tile
from .base import LARGEST, SlidingRule
from .multi_tile import CLASH

_Weight = Annotated[Whole, Field(ge=1, le=LARGEST)]


class Weights(SlidingRule):
    default: ClassVar[Mapping[int, int]] = {}

    def read(self, value: Any, tiles: Collection[int], earlier: Settings) -> dict[int, int]:
        weights = dict(earlier.weights)
        for key, written in validated(dict, value).items():
            tile, weight = known_tile(key, tiles, key), validated(_Weight, written, key)
            if weights.setdefault(tile, weight) != weight:
                raise InputError(f"an earlier rule gives tile {tile} the weight {weights[tile]}")
        if weights and earlier.multi_tile:
            raise InputError(CLASH)
        return weights

    def post(self, puzzle: Sliding, plan: Plan[Move]) -> None:
        if weights := puzzle.settings.weights:
            by_rank, board = [weights.get(tile, 1) for tile in puzzle.ranks], plan.state
            prices = {move: element(by_rank, board[move.end]) for move in plan.actions}
            plan.model.minimize(plan.tally(prices))

    def score(self, puzzle: Sliding, replay: Replay) -> None:
        weights = puzzle.settings.weights
        replay.cost += sum(weights.get(tile, 1) - 1 for tile in replay.tiles)


RULE = Weights("weights", "tile: cost", "What it costs to move each tile; 1 for the others")
