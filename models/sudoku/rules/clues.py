"""The built-in rules as the model sees them: `takes`, `needs` and `rule` in the library."""

from __future__ import annotations

import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Any

from ...core.expressions import Value
from ...errors import InputError, InputWarning
from ...language.parse.definitions import Definition, Names, expression
from ...language.translate.translator import Translator
from ...puzzle import per_puzzle
from ...rules import Rule, RuleInfo
from ..grids import cell_name
from ..puzzle import Sudoku
from .arguments import SHAPES, Arguments, Cell
from .library import BuiltInRule, library
from .names import constants, library_names


@dataclass(frozen=True)
class Clue:
    """One use of a built-in rule, with its cells worked out."""

    rule: Rule
    entry: BuiltInRule
    declaration: Definition
    arguments: Arguments

    def condition(self, names: Names, digits: Sequence[Value]) -> Value:
        return Translator(names, {}).condition(self.declaration, self.filled(digits))

    def filled(self, digits: Sequence[Value]) -> Arguments:
        """The arguments that the declaration reads, with each cell's digit in its place."""

        def fill(value: Any) -> Any:
            if isinstance(value, Cell):
                return digits[value]
            return tuple([fill(item) for item in value]) if isinstance(value, tuple) else value

        read = self.declaration.body.names
        return {name: fill(value) for name, value in self.arguments.items() if name in read}


def conditions(puzzle: Sudoku, digits: Sequence[Value]) -> Iterator[tuple[Rule, Value]]:
    """Each built-in rule of the puzzle, with what it requires of these digits."""
    names = library_names(puzzle, digits)
    return ((clue.rule, clue.condition(names, digits)) for clue in clues(puzzle))


@per_puzzle
def clues(puzzle: Sudoku) -> tuple[Clue, ...]:
    """The puzzle's built-in rules, in order."""
    own = puzzle.declared.rules
    listed = [(index, rule) for index, rule in enumerate(puzzle.rules) if rule not in own]
    read: dict[int, Clue] = {}
    # Rules with no value go last, since some of them read the other rules' cells.
    for index, rule in sorted(listed, key=lambda entry: entry[1].value is None):
        try:
            read[index] = _read_clue(rule, puzzle)
        except InputError as error:
            raise error.under("rules", index, rule.name) from None
    return tuple(read[index] for index, _ in listed)


def check_clues(puzzle: Sudoku) -> None:
    """Raise an `InputError` for a misused rule, and warn of a cell that is listed twice."""
    for clue in clues(puzzle) if puzzle.rules else ():
        for cells in (clue.arguments.get("cells", ()), clue.arguments.get("copy", ())):
            if (cell := _repeated(cells, may_revisit=clue.entry.revisits)) is not None:
                cause = f"{cell_name(cell, puzzle.size)} is listed twice in {clue.rule}"
                _warn(puzzle, cause)
        if "stretches" in clue.arguments and not puzzle.has_boxes:
            _warn(puzzle, f"there are no boxes, so {clue.rule} takes the rows for boxes")


def _warn(puzzle: Sudoku, cause: str) -> None:
    warnings.warn(f"{puzzle.name or 'sudoku'}: {cause}", InputWarning, stacklevel=3)


def rule_infos() -> dict[str, RuleInfo]:
    return {name: _info(entry) for name, entry in library().items()}


@cache
def _info(entry: BuiltInRule) -> RuleInfo:
    return RuleInfo(entry.name, SHAPES[entry.takes].takes, entry.means)


def _read_clue(rule: Rule, puzzle: Sudoku) -> Clue:
    entry = library()[rule.name]
    return clue_of(rule, SHAPES[entry.takes].read(rule.value, puzzle), puzzle)


def clue_of(rule: Rule, arguments: Arguments, puzzle: Sudoku) -> Clue:
    """The rule on these arguments, or an `InputError` if it does not suit them or the puzzle."""
    entry = library()[rule.name]
    if entry.needs:
        needs = expression(entry.needs, entry.name)
        if not Translator(constants(puzzle), {}).condition(needs, arguments):
            raise InputError(entry.otherwise)
    return Clue(rule, entry, expression(entry.rule, entry.name), arguments)


def _repeated(cells: Sequence[int], *, may_revisit: bool) -> int | None:
    """A cell that comes twice; on a line that may come back to a cell, twice in a row."""
    order = cells if may_revisit else sorted(cells)
    return next((first for first, second in pairwise(order) if first == second), None)
