"""The actions of a sliding puzzle's model, and the bounds that follow from them."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from .boards import BLANK

if TYPE_CHECKING:
    from .puzzle import Sliding

_DIRECTIONS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}

# For each cell that changes, the cell that its new content comes from.
Sources = dict[int, int]


@dataclass(frozen=True, eq=False)
class Move:
    """What counts as one move, from one cell: a letter or, with `multi_tile`, a run of it."""

    letters: str
    start: int  # the blank's cell before
    end: int  # and after
    sources: Sources
    # The earlier points of the move, its start included, at which the blank is at home.
    near_misses: tuple[Sources, ...]
    # Two moves of one family never follow each other; None where any may.
    family: Hashable

    @property
    def slides(self) -> list[tuple[int, int]]:
        """Where each tile that it moves comes from, and where it goes."""
        return [(source, cell) for cell, source in self.sources.items() if cell != self.end]

    def __str__(self) -> str:
        return f"{self.letters} from cell {self.start}"


def step(puzzle: Sliding, cell: int, letter: str) -> int | None:
    """Where a letter takes the blank from a cell, if the edges and the fixed tiles allow."""
    down, right = _DIRECTIONS[letter]
    row, column = cell // puzzle.width + down, cell % puzzle.width + right
    if puzzle.variant.torus:
        row, column = row % puzzle.height, column % puzzle.width
    elif not (0 <= row < puzzle.height and 0 <= column < puzzle.width):
        return None
    other = row * puzzle.width + column
    return None if other == cell or puzzle.start[other] in puzzle.variant.fixed else other


def all_moves(puzzle: Sliding) -> Iterator[Move]:
    home = puzzle.target.index(BLANK)
    for start, tile in enumerate(puzzle.start):
        if tile in puzzle.variant.fixed:
            continue
        for letter in _DIRECTIONS:
            blank, sources, near_misses = start, {}, ()
            for count in range(1, _longest_run(puzzle, letter) + 1):
                if (cell := step(puzzle, blank, letter)) is None:
                    break
                if blank == home:
                    near_misses += (sources,)
                sources = sources | {blank: sources.get(cell, cell), cell: start}
                sources = {there: here for there, here in sources.items() if there != here}
                blank = cell
                family = _family(puzzle, letter, start, blank)
                yield Move(letter * count, start, blank, sources, near_misses, family)


def _longest_run(puzzle: Sliding, letter: str) -> int:
    if not puzzle.variant.multi_tile:
        return 1
    side = puzzle.height if letter in "UD" else puzzle.width
    if not puzzle.variant.torus:
        return side - 1
    # A line is as it was after `period` steps. Only a rule on the length can want such a run, and
    # a second period then shows that the plan is not unique.
    period = side * (side - 1)
    return 2 * period if puzzle.judges_history else period - 1


def _family(puzzle: Sliding, letter: str, start: int, end: int) -> Hashable:
    """A cheapest plan never undoes a move, unless the user's rules may ask for idle ones."""
    if puzzle.variant.multi_tile:
        return letter if puzzle.judges_history else letter in "UD"
    return None if puzzle.judges_history else frozenset((start, end))


class Space:
    """A puzzle's moves, and how far they leave each tile from its start and from its home.

    With equal tiles a distance is to the nearest. `distance` generalises the Manhattan distance.
    """

    def __init__(self, puzzle: Sliding, moves: list[Move]) -> None:
        self.puzzle, self.moves = puzzle, moves
        self._neighbours: dict[int, set[int]] = {cell: set() for cell in range(len(puzzle.start))}
        for move in moves:
            for source, cell in move.slides:
                self._neighbours[source].add(cell)
        self.from_start = {tile: self._spread(puzzle.start, tile) for tile in puzzle.tiles}
        self.to_home = {tile: self._spread(puzzle.target, tile) for tile in puzzle.tiles}
        away = [(tile, self.to_home[tile][cell]) for cell, tile in enumerate(puzzle.start) if tile]
        self.distance = sum(steps for _, steps in away)
        self._weighted_distance = sum(self.weight(tile) * steps for tile, steps in away)

    def weight(self, tile: int) -> int:
        return self.puzzle.variant.weights.get(tile, 1)

    def waste(self, tile: int, source: int, cell: int) -> int:
        """0 for a step towards home, 2 for one away, and 1 for one that is neither."""
        return 1 + self.to_home[tile][cell] - self.to_home[tile][source]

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
        if not self.puzzle.variant.weights:
            return length
        lightest = min(map(self.weight, self.puzzle.tiles - self.puzzle.variant.fixed))
        return self._weighted_distance + (length - self.distance) * lightest

    def _spread(self, board: Iterable[int], tile: int) -> dict[int, int]:
        queue = [cell for cell, held in enumerate(board) if held == tile]
        steps = dict.fromkeys(queue, 0)
        for cell in queue:
            for other in self._neighbours[cell].difference(steps):
                steps[other] = steps[cell] + 1
                queue.append(other)
        return steps
