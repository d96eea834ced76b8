"""A sudoku's candidates as pencil marks."""

from __future__ import annotations

from rich.text import Text

from ...models.sudoku import Sudoku
from ...models.sudoku.grids import RowColumn
from ..terminal.candidates import Shaped, legend, listed
from .terminal import framed


def picture(puzzle: Sudoku, candidates: Shaped, undecided: Shaped | None) -> Text:
    givens, separator = puzzle.givens, "," if puzzle.digit_range[-1] > 9 else ""

    def cell(row: int, column: int) -> Text:
        digits = candidates["grid"][row][column]
        still_open = undecided["grid"][row][column] if undecided else ()
        marks = separator.join(map(str, digits))
        if still_open:
            return Text.assemble(marks, ("?" + separator.join(map(str, still_open)), "yellow"))
        is_given = RowColumn(row, column) in givens
        return Text(marks, "bold" if is_given else "cyan" if len(digits) == 1 else "")

    cells = [cell(row, column) for row in range(puzzle.size) for column in range(puzzle.size)]
    variables = listed(candidates.get("values", {}), undecided and undecided.get("values"))
    return Text("\n").join([framed(puzzle, cells), *variables, *legend(undecided)])
