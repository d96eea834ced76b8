"""Estimates a rating quickly, by taking every short chain at once where the grader takes one."""

from __future__ import annotations

from ....models.sudoku import Sudoku
from ....solvers import Run
from ....solvers.sudoku.logic.board import Board
from ....solvers.sudoku.logic.chains.forcing import LEVELS, wrong_candidates
from ....solvers.sudoku.logic.layout import Layout
from ....solvers.sudoku.logic.techniques import SINGLES, usual_ladder
from ....solvers.sudoku.logic.walk import walk

_SINGLES = usual_ladder(SINGLES)


def falls_to_chains_below(rating: float, cells: list[int], run: Run) -> bool:
    """Whether singles and forcing chains rated below `rating` solve a classic puzzle."""
    board, tenths = Board(Layout.of(Sudoku(size=9)), cells, run), round(10 * rating)
    while True:
        for _ in walk(board, _SINGLES):
            pass
        if not board.empty:
            return True
        found = (wrong_candidates(board, LEVELS[name], tenths) for name in ("dynamic", "static"))
        if not (wrong := next(filter(None, found), None)):
            return False
        board.rule_out(wrong)
