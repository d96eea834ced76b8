"""A sudoku in the usual notation, with a key to it."""

from __future__ import annotations

from dataclasses import dataclass

from ....models.problem import Solution
from ....models.sudoku import Sudoku
from ....models.sudoku.rules.clues import Clue, clues
from ...layers.keys import keys
from ...layers.painting import Painter
from ...palette import ANSWER, FAINT, INK, MUTED
from ...pictures.sketch import Sketch, own_rules
from ...shapes import Group, Lines, Picture, Shape, Style, Text, rectangle, shortened
from .canvas import OUTSIDE, Canvas
from .geometry import CELL, CellPositions
from .layers import layers_of, scene_of
from .notation import NOTATIONS, PLAIN_LINES

IS_FILLED_IN = True


@dataclass(frozen=True)
class Backdrop:
    """All but the digits. The grid lies `margin` inside the picture."""

    picture: Picture
    margin: float
    captions: list[str]


def sketch(puzzle: Sudoku, solution: Solution | None) -> Sketch:
    behind = backdrop(puzzle, solution)
    digits = Group(_digits(puzzle, solution), behind.margin * (1 + 1j))
    side = behind.picture.width
    return Sketch(Picture(side, side, [*behind.picture.shapes, digits]), behind.captions)


def backdrop(puzzle: Sudoku, solution: Solution | None = None) -> Backdrop:
    # Where colour alone would tell lines apart, each is named too.
    kinds_of_line = PLAIN_LINES.keys() & {clue.rule.name for clue in clues(puzzle)}
    canvas = Canvas(puzzle.size, names_lines=len(kinds_of_line) > 1)
    captions = dict.fromkeys(_draw(clue, canvas) for clue in clues(puzzle))
    if digits := puzzle.digits:
        captions = {f"The digits run from {digits.min} to {digits.max}.": None} | captions
    own = scene_of(puzzle, layers := layers_of(puzzle), solution)
    painter = Painter(own, is_pale=True)
    left, top, *ends = painter.bounds()
    margin = 2 + max(canvas.depth * OUTSIDE, -left, -top, max(ends) - puzzle.size * CELL)
    side = puzzle.size * CELL + 2 * margin
    under, over = [*painter.under(), *canvas.under], [*canvas.over, *painter.over(), *canvas.sums]
    shapes = Group([*under, *_grid(puzzle, canvas), *over], margin * (1 + 1j))
    values = solution.get("values", {}) if solution else {}
    rest = (shortened(f"{k} = {v}", 400) for k, v in values.items() if k not in own.read)
    words = [*captions, *keys(layers, puzzle), *own_rules(puzzle), *own.notes, *rest]
    return Backdrop(Picture(side, side, [shapes]), margin, words)


def _draw(clue: Clue, canvas: Canvas) -> str:
    """Draw the clue if it can be drawn, and give its caption."""
    notation, meaning = NOTATIONS.get(clue.rule.name), clue.entry.means
    if notation and notation.drawn(canvas, clue.arguments):
        if clue.rule.name == "cage" and clue.arguments["total"] is None:
            return "Cage with no number: The digits differ."
        return f"{notation.looks}: {meaning}."
    return f"{meaning} ({clue.rule})."


def _grid(puzzle: Sudoku, geometry: CellPositions) -> list[Shape]:
    side, regions = puzzle.size * CELL, puzzle.houses[2 * puzzle.size :]
    rules = [[complex(x), x + side * 1j] for x in range(CELL, side, CELL)]
    rules += [[y * 1j, side + y * 1j] for y in range(CELL, side, CELL)]
    if not puzzle.has_boxes:
        borders = []
    elif puzzle.regions is None:
        height, width = puzzle.box
        borders = (
            rules[width - 1 : puzzle.size - 1 : width] + rules[puzzle.size + height - 2 :: height]
        )
    else:
        borders = [stroke for region in regions for stroke in geometry.outline(region)]
    # Borders cannot show that the pieces of a scattered region belong together.
    letters = [
        Text(geometry.centre(cell) + (CELL / 2 - 8) * (1 - 1j), puzzle.regions[cell], 9, MUTED)
        for region in regions
        if puzzle.regions and not geometry.is_connected(region)
        for cell in region
    ]
    frame = Lines([rectangle(0, side, side)], Style(INK, 3), closed=True)
    return [Lines(rules, Style(FAINT)), Lines(borders, Style(INK, 2.2)), frame, *letters]


def _digits(puzzle: Sudoku, solution: Solution | None) -> list[Shape]:
    geometry, shapes = CellPositions(puzzle.size), list[Shape]()
    size = CELL * (0.56 if puzzle.size < 10 else 0.46)
    for cell, given in enumerate(given for row in puzzle.grid for given in row):
        digit = solution["grid"][cell // puzzle.size][cell % puzzle.size] if solution else given
        if digit != puzzle.blank:
            colour, text = INK if digit == given else ANSWER, shortened(str(digit), 3)
            shapes.append(Text(geometry.centre(cell), text, size, colour, bold=digit == given))
    return shapes
