"""The rule `fixed`."""

from collections.abc import Collection
from typing import Any

from ..puzzle import Sliding
from ..replay import Replay
from ..settings import Settings, known_tile
from .base import SlidingRule


class Fixed(SlidingRule):
    default = frozenset[int]()

    def read(self, value: Any, tiles: Collection[int], earlier: Settings) -> frozenset[int]:
        listed = value if isinstance(value, list) else [value]
        return earlier.fixed | {known_tile(tile, tiles, i) for i, tile in enumerate(listed)}

    def blocks(self, puzzle: Sliding, cell: int) -> bool:
        return puzzle.start[cell] in puzzle.settings.fixed

    def forbidden_step(self, puzzle: Sliding, replay: Replay) -> str | None:
        fixed = puzzle.settings.fixed
        for step, tile in enumerate(replay.tiles):
            if tile in fixed:
                return f"step {step + 1} ({replay.letters[step]}) moves the fixed tile {tile}"
        return None


RULE = Fixed("fixed", "tiles", "These tiles never move")
