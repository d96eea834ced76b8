"""The rule `torus`."""

from ...problem import Task
from ..names import watched_tiles
from ..puzzle import Sliding
from ..replay import Exits
from .base import SlidingRule


class Torus(SlidingRule):
    def ill_posed(self, puzzle: Sliding, task: Task) -> str | None:
        if not puzzle.settings.multi_tile or puzzle.start == puzzle.target:
            return None
        endless = "with multi_tile, one move can go round a torus any number of times"
        if watched_tiles(puzzle):
            return f"{endless}, so moved() has no bound"
        if puzzle.lists_read:
            return f"{endless}, so {puzzle.lists_read[0]} has no bound"
        return f"{endless}, so plans cannot be counted" if task in ("count", "all") else None

    def wrap(self, puzzle: Sliding, row: int, column: int) -> tuple[int, int]:
        return row % puzzle.height, column % puzzle.width

    def reroute(self, puzzle: Sliding, exits: Exits) -> None:
        width, cells = puzzle.width, len(puzzle.start)
        for left in range(0, cells, width) if width > 1 else ():
            right = left + width - 1
            exits["L"][left], exits["R"][right] = right, left
        for top in range(width) if puzzle.height > 1 else ():
            bottom = cells - width + top
            exits["U"][top], exits["D"][bottom] = bottom, top


RULE = Torus("torus", "nothing", "The blank may leave by one edge and enter by the opposite")
