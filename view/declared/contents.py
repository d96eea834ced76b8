"""What the picture of a declared puzzle holds, in any format."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ...models.declared.hidden import completed
from ...models.declared.puzzle import CustomPuzzle
from ...models.declared.variables import misfit
from ...models.kind import frozen
from ...models.layers import Layer, read_layers
from ...models.problem import Solution
from ..layers.scene import LONGEST_SIDE, Scene, reads, scene, stand_ins


@dataclass(frozen=True)
class Contents:
    """The board, if there is one, and the parameters and variables that are not on it."""

    scene: Scene | None
    parameters: Mapping[str, Any]
    values: Mapping[str, Any]


def contents(
    puzzle: CustomPuzzle, solution: Solution | None, longest: int = LONGEST_SIDE
) -> Contents:
    if solution is None:
        return contents_of(puzzle, None, longest)
    if fault := misfit(puzzle.answer, solution.get("values")):
        raise TypeError(fault)
    values = {name: frozen(value) for name, value in solution["values"].items()}
    if not reads(puzzle, puzzle.layers).isdisjoint(puzzle.hidden):
        values = completed(puzzle.declared, puzzle.givens | values, puzzle.hidden, solution)
    return contents_of(puzzle, values, longest)


def contents_of(
    puzzle: CustomPuzzle, values: Mapping[str, Any] | None, longest: int = LONGEST_SIDE
) -> Contents:
    names = puzzle.givens | stand_ins(puzzle.extents) | dict(values or {})
    layers = puzzle.layers or _usual_layers(puzzle)
    made = scene(puzzle, layers, names, puzzle.extents, is_solved=bool(values), longest=longest)
    shown = made.read if made else set()
    parameters = {k: v for k, v in puzzle.parameter_values.items() if k not in shown}
    rest = {name: names[name] for name in puzzle.answer if values and name not in shown}
    return Contents(made, parameters, rest)


def _usual_layers(puzzle: CustomPuzzle) -> tuple[Layer, ...]:
    """With no `draw`, a grid to fill in is drawn over the first grid of clues of its size."""
    grids = [(name, each) for name, each in puzzle.answer.items() if len(each.shape) == 2]
    if len(grids) != 1 or not puzzle.parameters:
        return ()
    [(name, extent)] = grids
    mark = "shade" if (extent.low, extent.high) == (0, 1) else "text"
    return read_layers(
        [{mark: name}, *[{"text": clues} for clues in _grids(puzzle, extent.shape)][:1]]
    )


def _grids(puzzle: CustomPuzzle, shape: tuple[int, ...]) -> Iterator[str]:
    for name, parameter in puzzle.parameters.items():
        rows = puzzle.givens[name]
        if len(parameter.shape) == 2 and list(map(len, rows)) == [shape[1]] * shape[0]:
            yield name
