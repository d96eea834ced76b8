"""What `bfs` searches: the states of a sliding puzzle, and the moves between them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ...models.sliding import Sliding

Board = tuple[int, ...]

_DIRECTIONS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}


class History(NamedTuple):
    """What the rules need to know about the way to a board."""

    length: int
    letter: str  # the last one, where a run of it is one move
    moved: tuple[int, ...]  # for each of the puzzle's `watched_tiles`


# Most rules need no history, so all the ways to one board meet in one state.
State = tuple[Board, History | None]


class States:
    """A plan stops at the goal. With `outwards` nothing does, which suits a map of all boards."""

    def __init__(self, puzzle: Sliding, *, outwards: bool = False) -> None:
        self._puzzle, self._variant = puzzle, puzzle.variant
        self._end = None if outwards else puzzle.target
        self._watched = puzzle.watched_tiles if puzzle.judges_history else ()
        self._exits = [dict(self._exits_from(cell)) for cell in range(len(puzzle.start))]
        self._longest_run = {letter: self._most_steps(letter) for letter in _DIRECTIONS}
        # Without weights a plan's cost is its length, so the search can see to max_moves itself.
        limit, weights = self._variant.max_moves, self._variant.weights
        self.cost_limit = float("inf") if limit is None or weights else limit
        remembers = puzzle.judges_history or (weights and limit is not None)
        history = History(0, "", (0,) * len(self._watched)) if remembers else None
        self.start: State = (puzzle.start, history)

    def moves(self, state: State) -> Iterator[tuple[str, int, State]]:
        """Each move's letters, its cost and the state after it."""
        board, history = state
        if board == self._end or (history and history.length == self._variant.max_moves):
            return
        fixed, weights = self._variant.fixed, self._variant.weights
        start = board.index(0)
        for letter in self._exits[start]:
            if history and history.letter == letter:
                continue
            tiles, blank, slid = list(board), start, []
            while len(slid) < self._longest_run[letter]:
                cell = self._exits[blank].get(letter)
                if cell is None or (tile := tiles[cell]) in fixed:
                    break
                tiles[blank], tiles[cell], blank = tile, 0, cell
                slid.append(tile)
                after = tuple(tiles)
                record = history and self._extend(history, letter, slid)
                yield letter * len(slid), weights.get(tile, 1), (after, record)
                if after == self._end:
                    break

    def is_solved(self, state: State) -> bool:
        """Whether the board is the goal, reached in a way that the user's rules allow."""
        if state[0] != self._puzzle.target:
            return False
        length, _, counts = state[1] or History(0, "", ())
        moved = dict(zip(self._watched, counts, strict=True))
        return not self._puzzle.declared.violation(self._puzzle.names(length, moved.__getitem__))

    def _extend(self, history: History, letter: str, slid: list[int]) -> History:
        counts = zip(self._watched, history.moved, strict=True)
        moved = tuple(count + slid.count(tile) for tile, count in counts)
        return History(history.length + 1, letter if self._variant.multi_tile else "", moved)

    def _exits_from(self, cell: int) -> Iterator[tuple[str, int]]:
        height, width = self._puzzle.height, self._puzzle.width
        for letter, (down, right) in _DIRECTIONS.items():
            row, column = cell // width + down, cell % width + right
            other = row % height * width + column % width
            if other != cell and (
                self._variant.torus or (0 <= row < height and 0 <= column < width)
            ):
                yield letter, other

    def _most_steps(self, letter: str) -> int:
        """A run round a torus repeats itself; twice round is enough to show a second plan."""
        side = self._puzzle.height if letter in "UD" else self._puzzle.width
        return 2 * side * (side - 1) if self._variant.multi_tile else 1
