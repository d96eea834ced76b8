"""Finishes either encoding of a grid: adds the puzzle's own variables, and reads solutions off."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..core.arrays import value_of
from ..core.expressions import Var
from ..core.model import Model
from ..declared.model import add_variables
from ..declared.variables import Witnessed
from ..kind import Draft
from ..problem import Solution
from .grids import as_rows
from .puzzle import Sudoku
from .rules.calls import names_for


def draft(puzzle: Sudoku, model: Model, digits: Sequence[Var]) -> Draft:
    """`digits` are the model's variables for the cells, row by row."""
    rows, own = as_rows([digit.index for digit in digits]), {}
    for name, variable in puzzle.variables.items():
        # A model has its own use for the name `grid`, which the user's variable may take over.
        key = f"{name}'" if name == "grid" else name
        constants, definitions = {"size": puzzle.size}, puzzle.declared.definitions
        own[name] = add_variables(model, {key: variable}, constants, definitions)[key]

    def decode(assignment: Sequence[int]) -> Solution:
        solution: dict[str, Any] = {"grid": [[assignment[index] for index in row] for row in rows]}
        if not own:
            return solution
        hidden = value_of(own, assignment)
        solution["values"] = {name: hidden.pop(name) for name in puzzle.answer}
        return Witnessed(solution, hidden) if hidden else solution

    return Draft(model, lambda: names_for(puzzle, digits) | own, decode)
