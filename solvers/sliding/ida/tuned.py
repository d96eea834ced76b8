"""Sets up the compiled search, and keeps it going."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from ...run import Run
from .heuristic import Heuristic
from .kernel import DEPTH_BITS, EXHAUSTED, FOUND, MOVE, PROGRESS, STEP, Pass, resume
from .patterns import MOST_CELLS
from .position import Position

_NODES_PER_CALL = 200_000
_FEWEST_SLOTS, _MOST_SLOTS = 1 << 10, 1 << 24
_WORTH_RESERVING = 1 << 24
_TILES_IN_LOW_KEY = 13  # 25**13 fits in a word, and 25**11 leaves room for the depth


class TunedSearch:
    """The passes of IDA* on one board that can be solved."""

    def __init__(self, board: Position, heuristic: Heuristic, run: Run) -> None:
        self._board, self._heuristic, self._run = board, heuristic, run
        self._states, self._estimates = heuristic.assess(board)
        self.estimate = max(self._estimates)
        cells = range(len(board.tiles))
        self._exits = np.array([[*board.neighbours(c)[::-1], -1, -1, -1, -1][:4] for c in cells])
        self._places = np.array([divmod(cell, board.width) for cell in cells])
        self._weights = _key_weights(board)
        self._last_nodes = 0

    def paths(self, bound: int) -> Iterator[list[int]]:
        """The blank's cells in each plan of `bound` moves, given that no plan is shorter."""
        search = self._start(bound)
        progress, outcome = search.progress[0], None
        while outcome != EXHAUSTED:
            self._run.tick()
            before = int(progress["nodes"])
            outcome = resume(search, _NODES_PER_CALL)
            self._last_nodes = int(progress["nodes"])
            self._run.stats["nodes"] += self._last_nodes - before
            if outcome == FOUND:
                yield search.trail["blank"].tolist()

    def compile(self) -> None:
        resume(self._start(0), 0)

    def _start(self, bound: int) -> Pass:
        self._reserve(bound * (STEP.itemsize + 4 * MOVE.itemsize))
        tiles = np.array(self._board.tiles)
        trail = np.zeros(bound + 1, STEP)
        key = np.arange(len(tiles)) @ self._weights[tiles]
        trail[0] = (self._board.blank, self._estimates, key, -1, 0)
        return Pass(
            bound=bound,
            exits=self._exits,
            places=self._places,
            weights=self._weights,
            lookups=self._heuristic.lookups,
            pattern_of=self._heuristic.pattern_of,
            tiles=tiles,
            states=self._states.copy(),
            trail=trail,
            options=np.zeros((bound + 1, 4), MOVE),
            dead_ends=self._dead_ends(bound),
            progress=np.zeros(1, PROGRESS),
        )

    def _dead_ends(self, bound: int) -> np.ndarray:
        """A table sized by the last pass; none where a board and a depth do not fit in a row."""
        if len(self._board.tiles) > MOST_CELLS or bound >> DEPTH_BITS:
            return np.zeros((0, 2), np.int64)
        # A larger one saves a few nodes, and loses more time than that to cache misses.
        slots = min(max(1 << (self._last_nodes // 4).bit_length(), _FEWEST_SLOTS), _MOST_SLOTS)
        self._reserve(16 * slots)
        return np.full((slots, 2), -1)

    def _reserve(self, size: int) -> None:
        # Asking takes longer than a small pass does.
        if size >= _WORTH_RESERVING:
            self._run.reserve(size)


def _key_weights(board: Position) -> np.ndarray:
    """Makes each tile's cell one digit of the key."""
    cells = len(board.tiles)
    weights = np.zeros((cells, 2), np.int64)
    if cells <= MOST_CELLS:
        for digit, tile in enumerate(sorted(set(board.tiles) - {board.blank_home})):
            half, power = divmod(digit, _TILES_IN_LOW_KEY)
            weights[tile, half] = cells**power << half * DEPTH_BITS
    return weights
