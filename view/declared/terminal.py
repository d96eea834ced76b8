"""A model as text: its layers, and then the values that they leave out."""

from __future__ import annotations

from rich.text import Text

from ...models.declared.puzzle import CustomPuzzle
from ...models.problem import Problem, Solution
from ..layers.characters import WIDEST, characters
from ..terminal.text import listed, plain
from .contents import contents


def picture(problem: Problem, solution: Solution | None) -> Text:
    if isinstance(problem, CustomPuzzle):
        shown = contents(problem, solution, longest=WIDEST // 2)
        if shown.scene and (board := characters(shown.scene)):
            rest = listed(shown.values if solution else shown.parameters)
            return Text("\n").join([*board, *map(plain, shown.scene.notes), *rest])
    values = (
        solution.get("values", solution) if solution else getattr(problem, "parameter_values", {})
    )
    return Text("\n").join(listed(values))
