"""A sudoku as text, givens in bold."""

from __future__ import annotations

from collections.abc import Sequence

from rich.text import Text

from ...models.problem import Solution
from ...models.sudoku import Sudoku
from ..terminal.text import plain


def picture(puzzle: Sudoku, solution: Solution | None) -> Text:
    digits = [digit for row in solution["grid"] for digit in row] if solution else puzzle.cells
    cells = zip(digits, puzzle.cells, strict=True)
    return framed(
        puzzle, [plain(digit or ".", "bold" if given else "cyan") for digit, given in cells]
    )


def framed(puzzle: Sudoku, cells: Sequence[Text]) -> Text:
    """The cells in rows, with lines between boxes, or with a jigsaw's regions beside them."""
    size, width = puzzle.size, max(len(cell) for cell in cells)
    box_height, box_width = (size, size) if puzzle.regions else puzzle.box
    rule = "-+-".join(["-" * (box_width * (width + 1) - 1)] * (size // box_width))
    lines = []
    for row in range(size):
        if row and row % box_height == 0 and box_height > 1:
            lines.append(Text(rule, "dim"))
        line = Text()
        for column, cell in enumerate(cells[row * size : (row + 1) * size]):
            line.append("" if not column else " " if column % box_width else " | ", "dim")
            line.append(" " * (width - len(cell))).append(cell)
        if puzzle.regions:
            line.append(plain("    " + " ".join(puzzle.regions[row * size :][:size]), "dim"))
        lines.append(line)
    return Text("\n").join(lines)
