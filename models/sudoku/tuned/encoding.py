"""The default encoding. It shares work between puzzles, and adds automata and implied sums."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace

from ...core.constraints import AllDifferent, Table
from ...core.model import Model, Requirement
from ...kind import Draft
from ...language.translate.stamping import Stamper
from ...problem import Task
from ..draft import draft
from ..puzzle import Sudoku
from ..rules.clues import Clue, clues
from ..rules.names import digit_variables, library_names
from . import automata
from .implied import with_implied_sums

_boards: dict[tuple[tuple[int, int], range], _Board] = {}


def tuned(puzzle: Sudoku, task: Task) -> Iterator[Draft]:
    board = _board(puzzle)
    model = copy(board.model)
    for (row, column), given in puzzle.givens.items():
        digit = board.digits[row * puzzle.size + column]
        model.add(Table((digit.index,), frozenset([(given,)])), f"{digit} = {given}")
    for clue in clues(puzzle):
        label = str(clue.rule)
        for requirement in board.requirements(clue):
            model.add(requirement, label)
    yield replace(
        draft(puzzle, model, board.digits),
        stamping=True,
        freeze=lambda whole: with_implied_sums(whole.freeze(), puzzle.houses, puzzle.digit_range),
    )


class _Board:
    """What the models of all puzzles with the same houses and digits have in common."""

    def __init__(self, puzzle: Sudoku) -> None:
        self.size, self.model = puzzle.size, Model()
        self.digits = digit_variables(puzzle, self.model)
        self._has_usual_digits = puzzle.digits is None
        for index, house in enumerate(puzzle.houses):
            self.model.add(AllDifferent(house), label=puzzle.house_name(index))
        self._stamper = Stamper(library_names(puzzle, self.digits), {})
        self._bare_rules: dict[str, Sequence[Requirement]] = {}

    def requirements(self, clue: Clue) -> Sequence[Requirement]:
        name = clue.rule.name
        if name in self._bare_rules:
            return self._bare_rules[name]
        if encoded := self._has_usual_digits and automata.encoding(name, clue.arguments, self.size):
            return encoded
        made = self._stamper.requirements(clue.declaration, clue.filled(self.digits))
        return made if clue.arguments else self._bare_rules.setdefault(name, made)


def _board(puzzle: Sudoku) -> _Board:
    if puzzle.regions is not None:
        return _Board(puzzle)
    if (key := (puzzle.box, puzzle.digit_range)) not in _boards:
        _boards[key] = _Board(puzzle)
    return _boards[key]
