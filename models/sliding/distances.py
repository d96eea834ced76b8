"""Lower bounds on a plan's length and cost, from how far each tile has to go."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator

from .action import Move
from .boards import BLANK
from .puzzle import Sliding


class Distances:
    """How many moves each tile needs to get to each cell, and from there to its home in the goal.

    With equal tiles a distance is to the nearest. `distance` generalises the Manhattan distance.
    """

    def __init__(self, puzzle: Sliding, moves: list[Move]) -> None:
        self.puzzle, self.moves = puzzle, moves
        self._neighbours: dict[int, set[int]] = {cell: set() for cell in range(len(puzzle.start))}
        for move in moves:
            for origin, cell in move.slides:
                self._neighbours[origin].add(cell)
        self.from_start = {tile: self._spread(puzzle.start, tile) for tile in puzzle.tiles}
        self.to_home = {tile: self._spread(puzzle.target, tile) for tile in puzzle.tiles}
        away = [(tile, self.to_home[tile][cell]) for cell, tile in enumerate(puzzle.start) if tile]
        self.distance = sum(steps for _, steps in away)
        self._weighted_distance = sum(self.weight(tile) * steps for tile, steps in away)

    def weight(self, tile: int) -> int:
        return self.puzzle.settings.weights.get(tile, 1)

    def waste(self, tile: int, origin: int, cell: int) -> int:
        """0 for a step towards home, 2 for one away, and 1 for one that is neither."""
        return 1 + self.to_home[tile][cell] - self.to_home[tile][origin]

    def lengths(self) -> Iterator[int]:
        """The numbers of moves that a plan might have, rising.

        They go up in twos where the blank's cells are coloured as on a chessboard.
        """
        fewest = math.ceil(self.distance / max(len(move.slides) for move in self.moves))
        start, home = (board.index(BLANK) for board in (self.puzzle.start, self.puzzle.target))
        cells, length = {start}, 0
        while True:
            if length >= max(fewest, 1) and home in cells:
                yield length
            cells, length = {move.end for move in self.moves if move.start in cells}, length + 1

    def least_cost(self, length: int) -> int:
        """No plan of this many moves, or more, is cheaper."""
        if not self.puzzle.settings.weights:
            return length
        lightest = min(map(self.weight, self.puzzle.tiles - self.puzzle.settings.fixed))
        return self._weighted_distance + (length - self.distance) * lightest

    def _spread(self, board: Iterable[int], tile: int) -> dict[int, int]:
        queue = [cell for cell, held in enumerate(board) if held == tile]
        steps = dict.fromkeys(queue, 0)
        for cell in queue:
            for other in self._neighbours[cell].difference(steps):
                steps[other] = steps[cell] + 1
                queue.append(other)
        return steps
