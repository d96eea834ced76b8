"""The sudoku model."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from typing import TYPE_CHECKING

from ...core.constraints import AllDifferent, Table
from ...core.expressions import Var
from ...core.model import Model, Requirement
from ...language.stamping import Stamper
from ...problem import Stage
from ..rules.names import cell_names, names_for
from . import automata
from .implied import with_implied_sums

if TYPE_CHECKING:
    from ..puzzle import Sudoku
    from ..rules.clues import Clue

_boards: dict[tuple[int, int], _Board] = {}


def digit_variables(puzzle: Sudoku, model: Model) -> list[Var]:
    """A variable for each cell. They come first in the model, so a cell is its variable's index."""
    return [model.int_var(1, puzzle.size, name) for name in cell_names(puzzle.size)]


def stage(puzzle: Sudoku) -> Stage:
    board = _board(puzzle)
    model = copy(board.model)
    for digit, given in zip(board.digits, puzzle.cells, strict=True):
        if given:
            model.add(Table((digit.index,), frozenset([(given,)])), f"{digit} = {given}")
    for clue in puzzle.clues:
        label = str(clue.rule)
        for requirement in board.requirements(clue):
            model.add(requirement, label)
    puzzle.declared.post(model, board.names, stamping=True)

    rows = puzzle.houses[: puzzle.size]
    frozen = with_implied_sums(model.freeze(), puzzle.houses)
    return Stage(frozen, lambda values: {"grid": [[values[c] for c in r] for r in rows]})


class _Board:
    """What the models of all puzzles with the same houses have in common."""

    def __init__(self, puzzle: Sudoku) -> None:
        self.size, self.model = puzzle.size, Model()
        self.digits = digit_variables(puzzle, self.model)
        self.names = names_for(puzzle, self.digits)
        for index, house in enumerate(puzzle.houses):
            self.model.add(AllDifferent(house), label=puzzle.house_name(index))
        self._stamper = Stamper(self.names, {})
        self._bare_rules: dict[str, Sequence[Requirement]] = {}

    def requirements(self, clue: Clue) -> Sequence[Requirement]:
        name = clue.rule.name
        if name in self._bare_rules:
            return self._bare_rules[name]
        if encoded := automata.encoding(name, clue.arguments, self.size):
            return encoded
        made = self._stamper.requirements(clue.variant.declaration, clue.filled(self.digits))
        return made if clue.arguments else self._bare_rules.setdefault(name, made)


def _board(puzzle: Sudoku) -> _Board:
    if puzzle.regions is not None:
        return _Board(puzzle)
    if puzzle.box not in _boards:
        _boards[puzzle.box] = _Board(puzzle)
    return _boards[puzzle.box]
