"""The model of a declared puzzle: its variables and its objective. `Puzzle` adds the rules."""

from __future__ import annotations

from ..core.model import Model
from ..language.translate.translator import Translator
from ..language.translate.values import Breaks
from .puzzle import CustomPuzzle


def model(puzzle: CustomPuzzle) -> Model:
    m = Model()
    for name, variable in puzzle.variables.items():
        m.int_array(variable.min, variable.max, variable.shape, name)
    if objective := puzzle.objective:
        try:
            cost, has_cost = Translator(m.named, puzzle.declared.definitions).number(objective)
        except Breaks:
            cost, has_cost = 0, False
        m.add(has_cost, label=str(objective.path[0]))
        (m.maximize if puzzle.maximizes else m.minimize)(cost)
    return m
