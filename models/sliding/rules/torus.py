"""The rule `torus`."""

from ..puzzle import Sliding
from ..replay import Exits
from .base import SlidingRule


class Torus(SlidingRule):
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
