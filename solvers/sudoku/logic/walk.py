"""Solves as a person does: take the first technique that gets anywhere, then start again."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from ....models.sudoku.rules.groups import first_other_rule
from ...run import Run
from .board import Board
from .layout import Layout
from .step import Deduction
from .techniques import RUNGS, SINGLES, USUAL, USUAL_ON_VARIANTS, Ladder, Rung, usual_ladder

if TYPE_CHECKING:
    from ....models.sudoku import Sudoku

_SINGLES = frozenset(SINGLES)


class Impossible(Exception):
    """The steps so far have led to a board that cannot be finished."""


def refusal(puzzle: Sudoku) -> str | None:
    """Why the techniques do not apply: they take the digits from 1 up, and no other unknowns."""
    if puzzle.extensions:
        return f"the techniques do not cover the key {puzzle.extensions[0]!r}"
    return None


def classic_refusal(puzzle: Sudoku) -> str | None:
    """Why the classic techniques are not enough: they know only rules that tell cells to differ."""
    if not puzzle.extensions and (rule := first_other_rule(puzzle)):
        return f"Sudoku Explainer's scale does not cover the rule {rule.name!r}"
    return refusal(puzzle)


def is_variant(puzzle: Sudoku) -> bool:
    """Whether some rule says more than that cells differ."""
    return first_other_rule(puzzle) is not None


def starting_board(puzzle: Sudoku, run: Run) -> Board:
    if not is_variant(puzzle):
        return Board(Layout.of(puzzle), puzzle.cells, run)
    from .variant.board import VariantBoard

    return VariantBoard(puzzle, run)


def repertoire(puzzle: Sudoku) -> tuple[tuple[str, ...], Ladder]:
    """The techniques that are used unasked on this puzzle, and every rung that is sound there."""
    if not is_variant(puzzle):
        return USUAL, RUNGS
    from .variant.ladder import VARIANT_RUNGS  # NumPy is slow to load

    return USUAL_ON_VARIANTS, VARIANT_RUNGS


def walk(
    board: Board, ladder: Ladder, before: Callable[[Rung], None] = lambda rung: None
) -> Iterator[Deduction]:
    """Yield each deduction and then apply it, until the board is full or nothing applies."""
    if clash := board.clash():
        raise Impossible(clash)
    while board.empty and (deduction := _easiest(board, ladder, before)):
        yield deduction
        board.apply(deduction)
    if broken := board.broken_rule():
        raise Impossible(broken)


def finishes(
    puzzle: Sudoku, techniques: Iterable[str], run: Run, at_most: float = math.inf
) -> bool:
    """Whether these techniques solve a solvable puzzle, with no step rated above `at_most`."""
    board = Board(Layout.of(puzzle), puzzle.cells, run)
    deductions = walk(board, usual_ladder(techniques))
    return all(deduction.tenths / 10 <= at_most for deduction in deductions) and not board.empty


def _easiest(board: Board, ladder: Ladder, before: Callable[[Rung], None]) -> Deduction | None:
    checked = False
    for rung in ladder:
        board.run.tick()
        if not checked and not rung.techniques <= _SINGLES:
            checked = _check(board)
        before(rung)
        for deduction in rung.deductions(board):
            return deduction
    _check(board)
    return None


def _check(board: Board) -> bool:
    if contradiction := board.contradiction():
        raise Impossible(contradiction)
    return True
