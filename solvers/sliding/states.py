"""What `bfs` searches: the states of a sliding puzzle, and the moves between them.

It asks `verify`'s side where a step leads and what the user's rules mean, and never the model.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...models.sliding import Sliding
from ...models.sliding.settings import known_tile
from ...models.sliding.verify import exits_of

Board = tuple[int, ...]


class History(NamedTuple):
    """What the rules need to know about the way to a board."""

    length: int
    letter: str  # the last one, where a run of it is one move
    moved: tuple[int, ...]  # for each of the watched tiles


# Most rules need no history, so all the ways to one board meet in one state.
State = tuple[Board, History | None]


class States:
    """The graph of states, in which the moves of the `watched` tiles are counted.

    A plan stops at the goal. With `outwards` nothing does, which suits a map of all boards.
    """

    def __init__(
        self, puzzle: Sliding, watched: Sequence[int] = (), *, outwards: bool = False
    ) -> None:
        self._puzzle, self._settings, self._watched = puzzle, puzzle.settings, watched
        self._end = None if outwards else puzzle.target
        self.unwatched: set[int] = set()  # tiles that a rule has asked about, and got 0 for
        exits = exits_of(puzzle).items()
        self._exits = [
            {letter: to[cell] for letter, to in exits if to[cell] is not None}
            for cell in range(len(puzzle.start))
        ]
        self._longest_run = {letter: self._most_steps(letter) for letter, _ in exits}
        # Without weights a plan's cost is its length, so the search can see to max_moves itself.
        limit, weights = self._settings.max_moves, self._settings.weights
        self.cost_limit = float("inf") if limit is None or weights else limit
        remembers = limit is not None and (weights or puzzle.declared.rules)
        history = History(0, "", (0,) * len(self._watched)) if remembers else None
        self.start: State = (puzzle.start, history)

    def moves(self, state: State) -> Iterator[tuple[str, int, State]]:
        """Each move's letters, its cost and the state after it."""
        board, history = state
        if board == self._end or (history and history.length == self._settings.max_moves):
            return
        fixed, weights = self._settings.fixed, self._settings.weights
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
        counted = dict(zip(self._watched, counts, strict=True))

        def moved(number: object) -> int:
            if (tile := known_tile(number, self._puzzle.tiles)) not in counted:
                self.unwatched.add(tile)
            return counted.get(tile, 0)

        return not self._puzzle.declared.violation({"length": length, "moved": moved})

    def _extend(self, history: History, letter: str, slid: list[int]) -> History:
        counts = zip(self._watched, history.moved, strict=True)
        moved = tuple(count + slid.count(tile) for tile, count in counts)
        return History(history.length + 1, letter if self._settings.multi_tile else "", moved)

    def _most_steps(self, letter: str) -> int:
        """A run round a torus repeats itself; twice round is enough to show a second plan."""
        side = self._puzzle.height if letter in "UD" else self._puzzle.width
        return 2 * side * (side - 1) if self._settings.multi_tile else 1
