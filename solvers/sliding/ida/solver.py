"""Deepens the bound, and decides when a board is worth compiled code and tables."""

from __future__ import annotations

import math
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ....models.problem import Task
from ....models.sliding import Sliding
from ...protocol import Solver
from ...run import Run
from .patterns import Size, views_for
from .plain import NodeLimitReached, PlainSearch
from .position import Position

if TYPE_CHECKING:
    from .heuristic import Heuristic
    from .tuned import TunedSearch

# Nodes of plain search before it gives way: enough to count the plans of the hardest 3x3 boards.
_PLAIN_NODES = 300_000
# A board with a larger Manhattan distance than this seldom yields to the plain search.
_SHALLOW = 24
# Up to each number of cells, the Manhattan distance beyond which a proof is seldom quick.
_WITHIN_REACH = {16: math.inf, 25: 62, math.inf: 40}

_ready: dict[tuple[int, int, int, Size], Heuristic] = {}


@dataclass(frozen=True)
class Ida(Solver[Sliding]):
    """Iterative-deepening A* with additive pattern databases: shortest plans, proved so."""

    tables: Size = "standard"

    kind = "sliding"
    rules = frozenset({"max_moves"})
    relies_on = frozenset()

    def refusal(self, puzzle: Sliding, task: Task) -> str | None:
        if reason := super().refusal(puzzle, task):
            return reason
        if puzzle.has_open_goal:
            return "it needs a goal with no ?"
        return "it needs all tiles to differ" if puzzle.has_equal_tiles else None

    def impractical(self, puzzle: Sliding, task: Task) -> str | None:
        reach = next(far for cells, far in _WITHIN_REACH.items() if len(puzzle.start) <= cells)
        if min(puzzle.height, puzzle.width) == 1 or not _needs_search(puzzle):
            return None
        if _board(puzzle).manhattan > reach:
            return f"a proof on a {puzzle.summary()} board this far from its goal can take hours"
        return None

    def prepare(self, puzzle: Sliding, task: Task) -> None:
        """Load tables that exist and that the board is likely to need. Only `solve` builds any."""
        board = _board(puzzle)
        if self._key(board) in _ready or board.manhattan <= _SHALLOW or not _needs_search(puzzle):
            return
        views = views_for(*self._key(board))
        if views and all(pattern.table.path.exists() for view in views for pattern in view):
            self._load(board, Run(puzzle, task))

    def solve(self, puzzle: Sliding, run: Run) -> None:
        run.stats["nodes"] = 0
        if not _needs_search(puzzle):
            return
        board = _board(puzzle)
        if self._key(board) not in _ready:
            if not run.is_measured:  # or the nodes would depend on whether the tables had come
                with suppress(NodeLimitReached):
                    _deepen(puzzle, board, PlainSearch(board, run, _PLAIN_NODES), run)
                    return
            with run.off_the_clock():
                self._load(board, run)
        from .tuned import TunedSearch

        _deepen(puzzle, board, TunedSearch(board, _ready[self._key(board)], run), run)

    def _key(self, board: Position) -> tuple[int, int, int, Size]:
        return board.height, board.width, board.blank_home, self.tables

    def _load(self, board: Position, run: Run) -> None:
        from .heuristic import Heuristic
        from .tuned import TunedSearch

        heuristic = Heuristic(views_for(*self._key(board)), run.reserve)
        TunedSearch(board, heuristic, run).compile()
        _ready[self._key(board)] = heuristic


def _board(puzzle: Sliding) -> Position:
    return Position.relabelled(puzzle.height, puzzle.width, puzzle.start, puzzle.target)


def _most_moves(puzzle: Sliding) -> float:
    return math.inf if puzzle.settings.max_moves is None else puzzle.settings.max_moves


def _needs_search(puzzle: Sliding) -> bool:
    """False where there is plainly no plan."""
    board, limit = _board(puzzle), _most_moves(puzzle)
    return board.is_solvable and (limit == math.inf or board.manhattan <= limit)


def _deepen(puzzle: Sliding, board: Position, search: PlainSearch | TunedSearch, run: Run) -> None:
    """All plans and all estimates of a board have one parity, so the bound rises by 2."""
    bound = max(search.estimate, run.stats.get("lower_bound", 0))
    while not run.count and bound <= _most_moves(puzzle):
        run.bound = run.stats["lower_bound"] = bound
        run.tick()
        for path in search.paths(bound):
            wants_more = run.found({"moves": board.letters(path)})
            if run.task == "best":
                run.confirm_cost(bound)
            if run.task == "best" or not wants_more:
                return
        bound += 2
