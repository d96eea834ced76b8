"""A sudoku as text, givens in bold."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from rich.text import Text

from ...models.layers import read_layers
from ...models.problem import Solution
from ...models.sudoku import Sudoku
from ...models.sudoku.grids import SYMBOLS, cell_index
from ...models.sudoku.rules.names import cell_names
from ..layers.characters import characters
from ..layers.marks import Mark
from ..terminal.text import plain
from .picture.layers import scene_of

_SINGLES = ("last_value", "hidden_single", "naked_single")


def picture(puzzle: Sudoku, solution: Solution | None) -> Text:
    givens, blank = [given for row in puzzle.grid for given in row], puzzle.blank
    digits = [digit for row in solution["grid"] for digit in row] if solution else givens
    cells = [
        plain("." if digit == blank else digit, "cyan" if given == blank else "bold")
        for digit, given in zip(digits, givens, strict=True)
    ]
    values = solution.get("values", {}) if solution else {}
    board = [framed(puzzle, cells)]
    if puzzle.draw:
        made = scene_of(puzzle, puzzle.layers, solution)
        made.marks[:0] = _grid_as_marks(puzzle, digits, givens)
        if lines := characters(made):
            board = [*lines, *map(plain, made.notes)]
            values = {name: value for name, value in values.items() if name not in made.read}
    return Text("\n").join([*board, *map(plain, _listed(values))])


def _grid_as_marks(puzzle: Sudoku, digits: Sequence[Any], givens: Sequence[Any]) -> Iterator[Mark]:
    regions, text = read_layers([{"regions": "houses"}, {"text": "grid"}])
    spots = [complex(c, r) for r in range(puzzle.size) for c in range(puzzle.size)]
    for house in puzzle.houses[2 * puzzle.size :] if puzzle.has_boxes else ():
        yield Mark(regions, tuple(spots[cell] for cell in house))
    for spot, digit, given in zip(spots, digits, givens, strict=True):
        shown = "." if digit == puzzle.blank else str(digit)
        yield Mark(text, (spot,), shown, is_answer=given == puzzle.blank)


def _listed(values: dict[str, Any]) -> Iterator[str]:
    for name, value in values.items():
        if isinstance(value, list) and all(isinstance(row, list) for row in value):
            yield from (f"{name} =", *(f"  {' '.join(map(str, row))}" for row in value))
        else:
            yield f"{name} = {value}"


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


def narration(puzzle: Sudoku, steps: list[dict[str, Any]]) -> Iterator[Text]:
    """Every step's sentence, with the pencil marks at the start and before all but singles."""
    digits = list(puzzle.cells)
    for number, step in enumerate(steps, 1):
        if number == 1 or step["technique"] not in _SINGLES:
            yield Text("\n").join([Text(), _pencil_marks(puzzle, digits, step), Text()])
        title = f"{number}. {step['technique']} ({step['rating']}): "
        yield Text.assemble((title, "bold"), plain(step["text"]))
        for placement in step["placements"]:
            digits[cell_index(placement["cell"], puzzle.size)] = placement["digit"]


def _pencil_marks(puzzle: Sudoku, digits: list[int], step: dict[str, Any]) -> Text:
    doomed = {(each["cell"], each["digit"]) for each in step["eliminations"]}

    def square(name: str, digit: int) -> Text:
        if digit:
            return Text(f"[{SYMBOLS[digit]}]", "dim")
        usual = "bold cyan" if name in step["cells"] else ""
        marks = step["pencil_marks"].get(name, ())
        return Text.assemble(
            *((SYMBOLS[d], "red" if (name, d) in doomed else usual) for d in marks)
        )

    return framed(puzzle, list(map(square, cell_names(puzzle.size), digits)))
