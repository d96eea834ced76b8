"""Guesses, without searching, whether a search would take too long."""

from __future__ import annotations

from ...models.problem import Task
from ...models.sudoku import Sudoku

# From 6x6 up, no known grid with one solution has givens in fewer than a fifth of its cells.
_SPARSE = 0.2


def too_large(puzzle: Sudoku, most_blanks: int) -> str | None:
    blanks = puzzle.cells.count(0)
    if blanks > most_blanks and not _plainly_unsolvable(puzzle):
        return f"it can get lost among {blanks} blank cells"
    return None


def too_many_solutions(puzzle: Sudoku, task: Task) -> str | None:
    givens = len(puzzle.cells) - puzzle.cells.count(0)
    sparse = puzzle.size > 4 and givens < _SPARSE * len(puzzle.cells)
    if task in ("count", "all") and sparse and not _plainly_unsolvable(puzzle):
        return f"it visits every solution, and {givens} givens may leave a vast number"
    return None


def _plainly_unsolvable(puzzle: Sudoku) -> bool:
    """Whether two givens clash, or a cell sees every digit."""
    seen: list[set[int]] = [set() for _ in puzzle.cells]
    for house in puzzle.houses:
        givens = [puzzle.cells[cell] for cell in house if puzzle.cells[cell]]
        if len(set(givens)) < len(givens):
            return True
        for cell in house:
            seen[cell].update(givens)
    return any(
        not given and len(digits) == puzzle.size
        for given, digits in zip(puzzle.cells, seen, strict=True)
    )
