"""The order in which `auto` tries solvers on a sudoku."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count

from ...models.problem import Task
from ...models.sudoku import Sudoku
from ..auto import Turn, is_about_shapes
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
# `search` knows which sets of digits suit these rules, and `lcg` would have to learn that.
_RULES_ON_SETS = ("cage", "renban")
_RACE_SECONDS = 60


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
        yield _race(puzzle, compiled)
        yield Turn(("lcg", "cpsat"))


def _race(puzzle: Sudoku, compiled: str) -> Turn:
    """Plain search is done with most grids at once. `lcg` settles many that it never would."""
    if is_about_shapes(puzzle):
        return Turn(("lcg", compiled), _RACE_SECONDS, head_start=8)
    has_sets = any(rule.name in _RULES_ON_SETS for rule in puzzle.rules)
    return Turn((compiled, "lcg"), _RACE_SECONDS, head_start=2 if has_sets else 0.2)
