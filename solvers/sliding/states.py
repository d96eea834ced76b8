"""What `bfs` searches: the states of a sliding puzzle, and the moves between them.

It asks `verify`'s side where a step leads and what the user's rules mean, and never the model.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...models.sliding import Sliding
from ...models.sliding.puzzle import LISTS, MEASURES
from ...models.sliding.settings import known_tile
from ...models.sliding.verify import exits_of, in_rows, is_goal, values
from ..own_rules import OwnRules

Board = tuple[int, ...]


class History(NamedTuple):
    """What the rules need to know about the way to a board."""

    length: int = 0
    letter: str = ""  # the last one, where a run of it is one move
    moved: tuple[int, ...] = ()  # for each of the watched tiles
    own: int = 0  # the state of those of the user's rules that can be followed step by step
    letters: str = ""  # all of them, if some other rule reads a list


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
        self._stops = not outwards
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
        first = (("boards", puzzle.board),) if "boards" in puzzle.lists_read else ()
        self._own = own = OwnRules(puzzle, LISTS, MEASURES, first)
        self._counts = limit is not None and bool(weights or own.others)
        self.keeps_letters = any(puzzle.declared.read_by(rule) & {*LISTS} for rule in own.others)
        self.may_not_end = self.keeps_letters and limit is None
        remembers = self._counts or puzzle.lists_read
        history = History(moved=(0,) * len(self._watched)) if remembers else None
        self.start: State = (puzzle.start, history)

    def moves(self, state: State) -> Iterator[tuple[str, int, State]]:
        """Each move's letters, its cost and the state after it."""
        board, history = state
        if self._own.start is None or self._is_end(board):
            return
        if history and history.length == self._settings.max_moves:
            return
        fixed, weights = self._settings.fixed, self._settings.weights
        start = board.index(0)
        for letter in self._exits[start]:
            if history and history.letter == letter:
                continue
            tiles, blank, slid, own = list(board), start, [], history.own if history else 0
            while len(slid) < self._longest_run[letter]:
                cell = self._exits[blank].get(letter)
                if cell is None or (tile := tiles[cell]) in fixed:
                    break
                tiles[blank], tiles[cell], blank = tile, 0, cell
                slid.append(tile)
                after = tuple(tiles)
                if (own := self._own_state(own, letter, tile, after)) is None:
                    break
                record = history and self._extend(history, letter, slid, own)
                yield letter * len(slid), weights.get(tile, 1), (after, record)
                if self._is_end(after):
                    break

    def is_solved(self, state: State) -> bool:
        """Whether the board is the goal, reached in a way that the user's rules allow."""
        if not is_goal(self._puzzle, state[0]) or self._own.start is None:
            return False
        length, _, counts, own, letters = state[1] or History()
        if not self._own.may_end(own):
            return False
        if self.keeps_letters:
            return not self._puzzle.declared.violation(values(self._puzzle, {"moves": letters}))
        counted = dict(zip(self._watched, counts, strict=True))

        def moved(number: object) -> int:
            if (tile := known_tile(number, self._puzzle.tiles)) not in counted:
                self.unwatched.add(tile)
            return counted.get(tile, 0)

        names = {"length": length, "moved": moved}
        return all(self._puzzle.declared.holds(rule, names) for rule in self._own.others)

    def _is_end(self, board: Board) -> bool:
        return self._stops and is_goal(self._puzzle, board)

    def _own_state(self, before: int, letter: str, tile: int, board: Board) -> int | None:
        if not self._own.follows_any:
            return before
        items = {"moves": letter, "tiles": tile, "boards": in_rows(board, self._puzzle.width)}
        return self._own.after(before, tuple((n, items[n]) for n in self._puzzle.lists_read))

    def _extend(self, history: History, letter: str, slid: list[int], own: int) -> History:
        counts = zip(self._watched, history.moved, strict=True)
        moved = tuple(count + slid.count(tile) for tile, count in counts)
        last = letter if self._settings.multi_tile else ""
        letters = history.letters + letter * len(slid) if self.keeps_letters else ""
        return History(history.length + self._counts, last, moved, own, letters)

    def _most_steps(self, letter: str) -> int:
        """A run round a torus repeats itself; twice round is enough to show a second plan."""
        side = self._puzzle.height if letter in "UD" else self._puzzle.width
        return 2 * side * (side - 1) if self._settings.multi_tile else 1
