"""`logic`: solves sudoku as a person does, and rates it by the techniques that it needs.

Read `board` and `walk`, then `techniques` for the order. Each family of techniques has a file.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar

from ....models.problem import Task, Unfinished
from ....models.sudoku import Sudoku
from ...protocol import Solver
from ...run import Run
from .board import Board
from .layout import Layout
from .rating import Rating, rate
from .step import Step
from .techniques import TECHNIQUES, UNIQUENESS, USUAL, Technique, usual_ladder
from .walk import Impossible, refusal, walk

__all__ = ["TECHNIQUES", "Logic", "Rating", "Step", "Technique", "rate"]


@dataclass(frozen=True)
class Logic(Solver[Sudoku]):
    """Human techniques, from singles to dynamic forcing chains; it never guesses.

    It leaves out the uniqueness techniques, so a finished grid is the only solution. Nested chains
    can take minutes, and are used only with `nested=true`.
    """

    nested: bool = False

    kind: ClassVar[str | None] = "sudoku"
    rules: ClassVar[frozenset[str] | None] = None
    relies_on: ClassVar[frozenset[str]] = frozenset({"model"})

    def refusal(self, puzzle: Sudoku, task: Task) -> str | None:
        return super().refusal(puzzle, task) or refusal(puzzle)

    def solve(self, puzzle: Sudoku, run: Run) -> None:
        left_out = UNIQUENESS if self.nested else UNIQUENESS | {"nested_chain"}
        ladder = usual_ladder(name for name in USUAL if name not in left_out)
        board = Board(Layout.of(puzzle), puzzle.cells, run)
        run.stats["steps"] = 0
        try:
            for _ in walk(board, ladder):
                run.stats["steps"] += 1
        except Impossible:
            return
        if board.empty:
            raise Unfinished(f"the techniques get stuck with {board.empty.bit_count()} cells left")
        size = puzzle.size
        run.found({"grid": [board.grid[at : at + size] for at in range(0, size * size, size)]})
