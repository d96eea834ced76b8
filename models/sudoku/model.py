"""Sudoku as a declarative model. The encoding `declarative` runs just this."""

from ..core.conditions import all_different
from ..core.model import Model
from .puzzle import Sudoku
from .rules.clues import conditions


def model(puzzle: Sudoku) -> Model:
    m = Model("sudoku")
    lowest, *_, highest = puzzle.digit_range
    digit = m.int_array(lowest, highest, shape=(puzzle.size, puzzle.size), name="grid")

    # No digit repeats in a row, a column or a box.
    for house, cells in puzzle.named_houses.items():
        m.add(all_different(digit[cell] for cell in cells), label=house)

    for cell, given in puzzle.givens.items():
        m.add(digit[cell] == given, label=f"{cell} = {given}")

    # Thermometers, cages and the rest, as data/rules/sudoku.yaml declares them.
    for rule, condition in conditions(puzzle, list(digit.flat)):
        m.add(condition, label=str(rule))
    return m
