"""`logic`: solves sudoku as a person does, and rates it by the techniques that it needs.

Read `board` and `walk`, then `techniques` for the order. Each family of techniques has a file,
and `variant` has those that use the puzzle's own rules.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar

from ....models.problem import Task, Unfinished
from ....models.sudoku import Sudoku
from ...protocol import Solver
from ...run import Run
from .rating import Rating, rate
from .step import Step
from .techniques import TECHNIQUES, UNIQUENESS, Technique, usual_ladder
from .walk import Impossible, is_variant, refusal, repertoire, starting_board, walk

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

    def impractical(self, puzzle: Sudoku, task: Task) -> str | None:
        if not puzzle.extensions and is_variant(puzzle):
            return "its techniques are slow on variant rules, and may get stuck"
        return None

    def prepare(self, puzzle: Sudoku, task: Task) -> None:
        repertoire(puzzle)

    def solve(self, puzzle: Sudoku, run: Run) -> None:
        left_out = UNIQUENESS if self.nested else UNIQUENESS | {"nested_chain"}
        ladder = usual_ladder(TECHNIQUES.keys() - left_out, repertoire(puzzle)[1])
        board = starting_board(puzzle, run)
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
