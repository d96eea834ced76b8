"""A* on square sliding boards, with three admissible heuristics. It imports nothing of Kenzan's.

Each solver takes a board's rows, and returns a result with its count of expanded nodes in `stats`.
"""

import heapq
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from typing import Any

Board = tuple[int, ...]
Rows = Sequence[Sequence[int]]


def misplaced(rows: Rows) -> dict[str, Any]:
    return _astar(rows, _tiles_out_of_place)


def manhattan(rows: Rows) -> dict[str, Any]:
    return _astar(rows, _total_distance)


def linear_conflict(rows: Rows) -> dict[str, Any]:
    return _astar(rows, _distance_with_detours)


def _tiles_out_of_place(board: Board, side: int) -> int:
    return sum(tile not in (0, cell + 1) for cell, tile in enumerate(board))


def _total_distance(board: Board, side: int) -> int:
    homes = ((cell, tile - 1) for cell, tile in enumerate(board) if tile)
    return sum(abs(a // side - b // side) + abs(a % side - b % side) for a, b in homes)


def _distance_with_detours(board: Board, side: int) -> int:
    """Of the tiles that belong in a line, all but a rising run must leave it and come back."""
    leaving = 0
    for n in range(side):
        row = [t for t in board[n * side : (n + 1) * side] if t and (t - 1) // side == n]
        column = [t for t in board[n::side] if t and (t - 1) % side == n]
        leaving += len(row) - _longest_rise(row) + len(column) - _longest_rise(column)
    return _total_distance(board, side) + 2 * leaving


def _longest_rise(tiles: list[int]) -> int:
    ends: list[int] = []
    for tile in tiles:
        place = bisect_left(ends, tile)
        ends[place : place + 1] = [tile]
    return len(ends)


def _astar(rows: Rows, estimate: Callable[[Board, int], int]) -> dict[str, Any]:
    """Among equal estimates of the whole plan, the deepest board is expanded first."""
    side, start = len(rows), tuple(tile for row in rows for tile in row)
    goal, depths, nodes = (*range(1, len(start)), 0), {start: 0}, 0
    frontier, plans = [(estimate(start, side), 0, start, "")], list[dict[str, str]]()
    while frontier:
        _, _, board, moves = heapq.heappop(frontier)
        if board == goal:
            plans.append({"moves": moves})
            break
        if len(moves) > depths[board]:
            continue
        nodes, depth = nodes + 1, len(moves) + 1
        for letter, after in _steps(board, side):
            if depth < depths.get(after, depth + 1):
                depths[after] = depth
                entry = (depth + estimate(after, side), -depth, after, moves + letter)
                heapq.heappush(frontier, entry)
    status = "solved" if plans else "unsolvable"
    return {"status": status, "complete": True, "solutions": plans, "stats": {"nodes": nodes}}


def _steps(board: Board, side: int) -> Iterator[tuple[str, Board]]:
    row, column = divmod(blank := board.index(0), side)
    for letter, down, right in (("U", -1, 0), ("D", 1, 0), ("L", 0, -1), ("R", 0, 1)):
        if 0 <= row + down < side and 0 <= column + right < side:
            after, cell = list(board), blank + down * side + right
            after[blank], after[cell] = after[cell], 0
            yield letter, tuple(after)
