"""Sliding puzzle solvers with planted bugs."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from heapq import heappop, heappush
from itertools import combinations

from .specimen import Specimen

Rows = list[list[int]]
Board = tuple[int, ...]
Plan = list[tuple[str, Board]]  # each letter, and the board that it leads to

_expanded: set[Board] = set()


class _Puzzle:
    def __init__(self, rows: Rows, bug: str | None, blank_first: bool = False) -> None:
        self.height, self.width, self.bug = len(rows), len(rows[0]), bug
        self.start = tuple(tile for row in rows for tile in row)
        tiles = range(1, len(self.start))
        self.goal = (0, *tiles) if blank_first else (*tiles, 0)
        self.line_cost = cache(self._line_cost)

    def is_solvable(self) -> bool:
        def parity(board: Board) -> int:
            tiles = [t for t in board if t or self.bug == "the blank counted in inversions"]
            inversions = sum(a > b for a, b in combinations(tiles, 2))
            side = self.height if self.bug == "parity by height, not width" else self.width
            is_odd = side % 2 or self.bug == "odd-width parity on even boards"
            return (inversions + (0 if is_odd else board.index(0) // self.width)) % 2

        return parity(self.start) == parity(self.goal)

    def moves(self, board: Board) -> Iterator[tuple[str, Board]]:
        blank, width = board.index(0), self.width
        for letter, cell in (
            ("U", blank - width),
            ("D", blank + width),
            ("L", blank - 1),
            ("R", blank + 1),
        ):
            wraps = letter in "LR" and cell // width != blank // width
            if 0 <= cell < len(board) and (not wraps or self.bug == "rows wrap round"):
                after = list(board)
                after[blank], after[cell] = board[cell], 0
                yield letter, tuple(after)

    def estimate(self, board: Board) -> int:
        width = self.width
        rows = (
            self.line_cost(board[r * width : (r + 1) * width], 0, r) for r in range(self.height)
        )
        return sum(rows) + sum(self.line_cost(board[c::width], 1, c) for c in range(width))

    def _line_cost(self, tiles: Board, axis: int, line: int) -> int:
        """The tiles' distances across this line, and the detours of those in conflict along it."""
        counted = [t for t in tiles if t or self.bug == "the blank counted in the heuristic"]
        homes = [divmod(self.goal.index(tile), self.width) for tile in counted]
        order = [home[1 - axis] for home in homes if home[axis] == line]
        rising: list[int] = []
        for place in order:
            at = bisect_left(rising, place)
            rising[at : at + 1] = [place]
        conflicts = len(order) - len(rising)
        if self.bug == "pairwise linear conflict":
            conflicts = sum(a > b for a, b in combinations(order, 2))
        return sum(abs(home[axis] - line) for home in homes) + 2 * conflicts


def a_star(puzzle: _Puzzle) -> Plan | None:
    bug = puzzle.bug
    if not puzzle.is_solvable():
        return None
    if bug != "a closed set kept between calls":
        _expanded.clear()
    queue, depths = [(0, 0, puzzle.start, [])], {puzzle.start: 0}
    while queue:
        _, _, board, plan = heappop(queue)
        if board == puzzle.goal and (plan or bug != "the goal tested only after a move"):
            return plan
        if board in _expanded:
            continue
        _expanded.add(board)
        depth = len(plan) + 1
        for letter, after in puzzle.moves(board):
            is_better = bug != "boards closed when first seen" and depth < depths.get(after, 0)
            if after not in depths or is_better:
                depths[after] = depth
                entry = (depth + puzzle.estimate(after), -depth, after, [*plan, (letter, after)])
                heappush(queue, entry)
    return None


def ida_star(puzzle: _Puzzle) -> Plan | None:
    def search(board: Board, plan: Plan, bound: int) -> Plan | None:
        if board == puzzle.goal:
            return plan
        for letter, after in puzzle.moves(board):
            depth = 0 if puzzle.bug == "a visited set that ignores depth" else len(plan) + 1
            if depth < visited.get(after, bound + 1) and len(plan) + puzzle.estimate(after) < bound:
                visited[after] = depth
                if found := search(after, [*plan, (letter, after)], bound):
                    return found
        return None

    deepest = 30 if puzzle.bug == "a depth limit of 30" else 200
    for bound in range(
        puzzle.estimate(puzzle.start), deepest + 1 if puzzle.is_solvable() else 0, 2
    ):
        visited = {puzzle.start: 0}
        if (plan := search(puzzle.start, [], bound)) is not None:
            return plan
    return None


def letters(rows: Rows, bug: str | None) -> str | None:
    plan = a_star(_Puzzle(rows, bug))
    return None if plan is None else "".join(letter for letter, _ in plan)


def deepening(rows: Rows, bug: str | None) -> list[str] | None:
    plan = ida_star(_Puzzle(rows, bug))
    return None if plan is None else [letter for letter, _ in plan]


def tile_words(rows: Rows, bug: str | None) -> list[str] | int:
    words, plan = {"U": "down", "D": "up", "L": "right", "R": "left"}, letters(rows, bug)
    return -1 if plan is None else [words[letter] for letter in plan]


def boards(rows: Rows, bug: str | None) -> list[Board]:
    plan = a_star(puzzle := _Puzzle(rows, bug))
    return [] if plan is None else [puzzle.start, *(board for _, board in plan)]


def cells(rows: Rows, bug: str | None) -> list[tuple[int, int]]:
    if (plan := a_star(_Puzzle(rows, bug))) is None:
        raise ValueError("this board cannot be solved")
    return [divmod(board.index(0), len(rows[0])) for _, board in plan]


def blank_first(rows: Rows, bug: str | None) -> str | None:
    plan = a_star(_Puzzle(rows, bug, blank_first=True))
    return None if plan is None else " ".join(letter.lower() for letter, _ in plan)


_BEST = {"task": "best"}

SPECIMENS = [
    Specimen("sliding", *entry)
    for entry in [
        ("rows wrap round", letters, "invalid"),
        (
            "the goal tested only after a move",
            tile_words,
            "false_unsolvable",
            {"sizes": ["2x3", "3x3"]},
        ),
        ("the blank counted in inversions", boards, "false_unsolvable"),
        ("odd-width parity on even boards", letters, "false_unsolvable", {"sizes": ["3x2", "3x3"]}),
        ("parity by height, not width", tile_words, "false_unsolvable", {"sizes": ["2x3", "3x3"]}),
        ("a closed set kept between calls", letters, "false_unsolvable"),
        ("a depth limit of 30", deepening, "false_unsolvable"),
        ("the blank counted in the heuristic", blank_first, "suboptimal", _BEST),
        (
            "boards closed when first seen",
            cells,
            "suboptimal",
            _BEST | {"unsolvable_raises": "ValueError"},
        ),
        ("a visited set that ignores depth", deepening, "suboptimal", _BEST),
        ("pairwise linear conflict", letters, "suboptimal", _BEST),
    ]
]
