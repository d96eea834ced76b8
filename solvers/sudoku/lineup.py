"""The order in which `auto` tries solvers on a sudoku."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count

from ...models.problem import Task
from ...models.sudoku import Sudoku
from ..auto import Turn
from .backtrack import Backtrack

SOLVERS = {
    "backtrack": ".backtrack:Backtrack",
    "dlx": ".dlx:Dlx",
    "bitboard": ".bitboard:Bitboard",
    "logic": ".logic:Logic",
}

_SMALL = 6
# Plain Python answers a few puzzles sooner than Numba loads, and a long list far later.
_FEW_PUZZLES = 25
_puzzles_seen = count()


def lineup(puzzle: Sudoku, task: Task) -> Iterator[Turn]:
    textbook = Backtrack()
    if textbook.refusal(puzzle, task):
        compiled = "search"
        if puzzle.size <= _SMALL and next(_puzzles_seen) < _FEW_PUZZLES:
            yield Turn(("cpsat",), seconds=1, share=0.25)
    else:
        compiled = "bitboard" if puzzle.is_classic else "dlx"
        worth_a_try = puzzle.size <= _SMALL or next(_puzzles_seen) < _FEW_PUZZLES
        if worth_a_try and not textbook.impractical(puzzle, task):
            yield Turn(("backtrack",), seconds=0.5, share=0.25)
    if task in ("count", "all"):
        yield Turn((compiled,))
        yield Turn(("cpsat",))
    else:
        # `lcg` learns from its failures, so it settles some grids that plain search never would.
        # It also keeps a shading connected far more cheaply.
        if not puzzle.variables:
            yield Turn((compiled,), seconds=2, share=0.25)
        yield Turn(("lcg", compiled), seconds=30)
        yield Turn(("lcg", "cpsat"))
