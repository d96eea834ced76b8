"""The layers on a sudoku: those of its `draw` key, or else a guess at them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from ....models.declared.variables import misfit
from ....models.kind import frozen
from ....models.layers import Layer, read_layers
from ....models.problem import Solution
from ....models.sudoku import Sudoku, verify
from ....models.sudoku.grids import cell_index
from ....models.sudoku.rules.names import cell_names
from ...layers.places import Board
from ...layers.scene import Scene, reads, scene_on, stand_ins
from .geometry import CellPositions

_FREE_COLOURS = ("purple", "brown", "red")  # no built-in line has one of these


def layers_of(puzzle: Sudoku) -> tuple[Layer, ...]:
    if puzzle.draw or not (puzzle.define or puzzle.variables):
        return puzzle.layers
    lines = zip(_rules_of_lines(puzzle), _FREE_COLOURS, strict=False)
    return read_layers([*({"lines": n, "colour": hue} for n, hue in lines), *_variables(puzzle)])


def scene_of(puzzle: Sudoku, layers: Sequence[Layer], solution: Solution | None) -> Scene:
    """In a layer, `r1c1` and `row(1)` are places. The digits are in `grid`."""
    board = Board(puzzle.size, puzzle.size)
    if not layers:
        return Scene(board)
    names = stand_ins(puzzle.extents) | {"grid": puzzle.grid}
    if solution:
        if puzzle.variables and (fault := misfit(puzzle.answer, solution.get("values", {}))):
            raise TypeError(fault)
        names |= {k: frozen(v) for k, v in solution.get("values", {}).items()}
        names["grid"] = frozen(solution["grid"])
        if hidden := reads(puzzle, layers) & (puzzle.extents.keys() - puzzle.answer.keys()):
            found = verify.values(puzzle, solution)
            names |= {name: found[name] for name in hidden}
    places: Any = cell_names(puzzle.size)
    names = verify.functions(puzzle, places) | names
    answer = ["grid", *puzzle.variables]
    return scene_on(board, puzzle, layers, names, answer, is_solved=bool(solution))


def _rules_of_lines(puzzle: Sudoku) -> list[str]:
    """The defined rules whose every use lists cells that a line can pass through."""
    geometry, are_lines = CellPositions(puzzle.size), dict[str, bool]()
    names = set(cell_names(puzzle.size))
    for rule in puzzle.declared.rules:
        cells = rule.value if isinstance(rule.value, list) else []
        is_line = all(isinstance(each, str) and each.lower() in names for each in cells)
        is_line = is_line and geometry.is_line([cell_index(each, puzzle.size) for each in cells])
        are_lines[rule.name] = are_lines.get(rule.name, True) and is_line
    return [name for name, is_line in are_lines.items() if is_line]


def _variables(puzzle: Sudoku) -> Iterator[dict[str, str]]:
    """The first grid of 0 and 1 is a shading. Other grids go in the cells' corners."""
    corners, is_shaded = ["bottom left", "bottom right", "top right"], False
    for name, extent in puzzle.answer.items():
        if extent.shape != (puzzle.size, puzzle.size):
            continue
        if (extent.low, extent.high) == (0, 1) and not is_shaded:
            is_shaded = True
            yield {"shade": name, "says": name}
        elif corners:
            yield {"text": name, "corner": corners.pop(), "says": name}
