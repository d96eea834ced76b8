"""Solves any board of at least 2x2 but for perhaps two tiles, a row or a column at a time.

Each tile is named by its home cell, and the blank's home is the last cell. The longer side is
shortened first, and a tile travels diagonally while it can, at 3 moves a step against 5 in a
straight line. This is Ian Parberry's method, which averages (8/3)n^3 moves on an n x n board.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import TypeVar

S = TypeVar("S", bound=Hashable)


class Reduction:
    """`board` is the tile in each cell, and `trail` every cell that the blank has entered."""

    def __init__(self, board: Sequence[int], width: int, tick: Callable[[], None]) -> None:
        self.board, self.trail = list(board), list[int]()
        self._width, self._height, self._tick = width, len(board) // width, tick
        self._place = sorted(range(len(board)), key=self.board.__getitem__)
        self._blank = self._place[-1]
        # Cells that the blank must keep out of: the finished ones, and the tile that travels.
        self._closed = [False] * len(board)
        self._neighbours = [list(self._beside(cell)) for cell in range(len(board))]

    def run(self) -> None:
        """Afterwards every tile is home, except perhaps the two beside the blank's corner."""
        height, width, corner = self._height, self._width, 0
        while height > 2 or width > 2:
            if height >= width:
                self._finish_line(corner, width, along=1, inwards=self._width)
                height, corner = height - 1, corner + self._width
            else:
                self._finish_line(corner, height, along=self._width, inwards=1)
                width, corner = width - 1, corner + 1
        last = len(self.board) - 1
        self._shuffle([corner, corner + 1, last - 1, last], [corner, last])

    def walk(self, cells: Iterable[int]) -> None:
        """Take the blank through these cells."""
        board, place, blank = self.board, self._place, self._blank
        for cell in cells:
            tile = board[cell]
            board[blank], place[tile], blank = tile, blank, cell
            self.trail.append(cell)
        board[blank], place[-1], self._blank = len(board) - 1, blank, blank

    def _finish_line(self, first: int, length: int, along: int, inwards: int) -> None:
        *line, last = (first + i * along for i in range(length))
        for tile in line:
            self._bring(tile, tile)
            self._closed[tile] = True
        # The last tile cannot get in without disturbing its neighbour. Three lines give room.
        window = [cell + depth * inwards for depth in range(3) for cell in (line[-1], last)]
        if self._place[last] not in window:
            self._bring(last, last + inwards)
        if self._blank not in window:
            held = self._place[last]
            self._closed[held] = True
            self._go(window[-1] if held == window[-2] else window[-2])
            self._closed[held] = False
        self._shuffle(window, [line[-1], last])
        self._closed[last] = True

    def _bring(self, tile: int, goal: int) -> None:
        self._tick()
        while (cell := self._place[tile]) != goal:
            ahead = self._next_cell(cell, goal)
            self._closed[cell] = True
            self._go(ahead)
            self._closed[cell] = False
            self.walk((cell,))

    def _next_cell(self, cell: int, goal: int) -> int:
        """Of the ways on for a tile, the one that the blank gets to sooner."""
        first, *others = self._steps_towards(cell, goal)
        if not others:
            return first
        blank, second = self._blank, others[0]
        if blank + first == 2 * cell:  # the tile itself is in the way
            return second
        return second if self._distance(second, blank) < self._distance(first, blank) else first

    def _go(self, goal: int) -> None:
        """Take the blank to a cell: straight where it can, and else by a short search."""
        while self._blank != goal:
            if steps := self._steps_towards(self._blank, goal):
                self.walk(steps[:1])
            else:
                self.walk(self._way_round(goal))

    def _way_round(self, goal: int) -> list[int]:
        blank, closed, neighbours = self._blank, self._closed, self._neighbours
        middle = (blank + goal) // 2
        if blank + goal == 2 * middle and {blank, goal}.issubset(neighbours[middle]):
            # The usual case, quicker than a search: one tile is in the way, and a side is open.
            for side in neighbours[middle]:
                lane = [cell + side - middle for cell in (blank, middle, goal)]
                if side not in (blank, goal) and not any(closed[cell] for cell in lane):
                    return [*lane, goal]
        return _shortest_path(
            blank, goal.__eq__, lambda cell: (c for c in neighbours[cell] if not closed[c])
        )

    def _shuffle(self, window: list[int], tiles: list[int]) -> None:
        """Send some tiles home by the fewest moves within a few cells."""

        def moves(state: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
            blank = state[0]
            for cell in self._neighbours[blank]:
                if cell in window:
                    yield tuple({blank: cell, cell: blank}.get(place, place) for place in state)

        start = tuple(self._place[tile] for tile in (-1, *tiles))  # the blank is the last tile
        path = _shortest_path(start, lambda state: list(state[1:]) == tiles, moves)
        self.walk(state[0] for state in path)

    def _steps_towards(self, cell: int, goal: int) -> list[int]:
        width, steps = self._width, []
        if rows := goal // width - cell // width:
            steps.append(cell + width if rows > 0 else cell - width)
        if columns := goal % width - cell % width:
            steps.append(cell + 1 if columns > 0 else cell - 1)
        return [step for step in steps if not self._closed[step]]

    def _distance(self, one: int, other: int) -> int:
        width = self._width
        return abs(one // width - other // width) + abs(one % width - other % width)

    def _beside(self, cell: int) -> Iterator[int]:
        for other in (cell - self._width, cell + self._width, cell - 1, cell + 1):
            if 0 <= other < len(self.board) and self._distance(cell, other) == 1:
                yield other


def _shortest_path(
    start: S, is_goal: Callable[[S], bool], successors: Callable[[S], Iterable[S]]
) -> list[S]:
    """The states after `start` on a shortest way to a goal, which the caller knows to exist."""
    parents, queue, index = {start: start}, [start], 0
    while not is_goal(state := queue[index]):
        for following in successors(state):
            if following not in parents:
                parents[following] = state
                queue.append(following)
        index += 1
    path = []
    while state != start:
        path.append(state)
        state = parents[state]
    return path[::-1]
