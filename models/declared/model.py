"""The model of a declared puzzle: its variables and its objective. `Puzzle` adds the rules."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ..core.arrays import value_of
from ..core.model import Model
from ..kind import Draft
from ..language.parse.definitions import Definition, Names
from ..language.translate.translator import Translator
from ..language.translate.values import Breaks
from ..problem import Solution, Task
from .puzzle import CustomPuzzle
from .variables import Variable, Witnessed


def drafts(puzzle: CustomPuzzle, task: Task) -> Iterator[Draft]:
    names = build(puzzle, m := Model())

    def decode(assignment: Sequence[int]) -> Solution:
        values = {name: value_of(names[name], assignment) for name in puzzle.variables}
        solution = {"values": {name: values.pop(name) for name in puzzle.answer}}
        return Witnessed(solution, values) if values else solution

    yield Draft(m, lambda: names, decode)


def build(puzzle: CustomPuzzle, m: Model) -> Names:
    """Give the model the variables and the objective, and return the names that rules may use."""
    definitions = puzzle.declared.definitions
    names = puzzle.givens | add_variables(m, puzzle.variables, puzzle.givens, definitions)
    if objective := puzzle.objective:
        try:
            cost, has_cost = Translator(names, definitions).number(objective)
        except Breaks:
            cost, has_cost = 0, False
        m.add(has_cost, label=str(objective.path[0]))
        (m.maximize if puzzle.maximizes else m.minimize)(cost)
    return names


def add_variables(
    m: Model,
    variables: Mapping[str, Variable],
    constants: Names,
    definitions: Mapping[str, Definition],
) -> dict[str, Any]:
    """Add the variables to the model, and return each one's array by name."""
    arrays: dict[str, Any] = {}
    for name, variable in variables.items():
        extent = variable.extent(lambda each: Translator(constants, definitions).number(each)[0])
        arrays[name] = m.int_array(*extent, name, answer=variable.answer)
    return arrays
