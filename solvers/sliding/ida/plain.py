"""A pass of IDA* on Manhattan distance in plain Python, for boards not worth compiling for."""

from __future__ import annotations

from collections.abc import Iterator

from ...run import Run
from .position import Position

_NODES_PER_TICK = 2048


class NodeLimitReached(Exception):
    """The board is deep enough to be worth the compiled search."""


class PlainSearch:
    """Gives up after `node_limit` nodes, unless it has begun to list plans."""

    def __init__(self, board: Position, run: Run, node_limit: int) -> None:
        self._board, self._run, self._patience = board, run, node_limit
        self._neighbours = [board.neighbours(cell) for cell in range(len(board.tiles))]
        self.estimate = board.manhattan

    def paths(self, bound: int) -> Iterator[list[int]]:
        """The blank's cells in each plan of `bound` moves, given that no plan is shorter."""
        board, neighbours, stats = self._board, self._neighbours, self._run.stats
        tiles, apart = list(board.tiles), board.apart
        path = [board.blank]
        trail = [(self.estimate, iter(neighbours[board.blank]))]
        if bound == 0:
            yield path
            return
        while trail:
            blank, (estimate, untried) = path[-1], trail[-1]
            for cell in untried:
                if len(path) > 1 and cell == path[-2]:
                    continue
                stats["nodes"] += 1
                if stats["nodes"] % _NODES_PER_TICK == 0:
                    self._tick()
                tile = tiles[cell]
                after = estimate + apart(blank, tile) - apart(cell, tile)
                if after == 0:
                    yield [*path, cell]
                elif len(path) + after <= bound:
                    tiles[blank] = tile
                    path.append(cell)
                    trail.append((after, iter(neighbours[cell])))
                    break
            else:
                trail.pop()
                path.pop()
                if path:
                    tiles[blank] = tiles[path[-1]]

    def _tick(self) -> None:
        self._run.tick()
        if self._run.stats["nodes"] > self._patience and not self._run.count:
            raise NodeLimitReached
