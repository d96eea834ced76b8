"""The built-in sudoku rules, which `data/rules/sudoku.yaml` declares in the rule language."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

from ....data import FOLDER
from ...core.constraints import AllDifferent
from ...core.expressions import Call, Op, Sum, Value, Var
from ...core.model import Model
from ...errors import InputError
from ...language.declared import Names
from ...language.definitions import expression
from ...language.interpreter import Definition, Interpreter
from ...rules import Rule, RuleInfo
from ..grids import Cells
from ..tuned.encoding import digit_variables
from .arguments import SHAPES, Arguments, Cell, Shape
from .names import names_for

if TYPE_CHECKING:
    from ..puzzle import Sudoku


@dataclass(frozen=True)
class Variant:
    """A built-in rule. `needs` is a condition on the puzzle, with the error for when it fails."""

    info: RuleInfo
    shape: Shape
    declaration: Definition
    needs: tuple[Definition, str] | None


@dataclass(frozen=True)
class Clue:
    """One use of a built-in rule."""

    rule: Rule
    variant: Variant
    arguments: Arguments

    def condition(self, names: Names, digits: Sequence[Value]) -> Value:
        return Interpreter(names, {}).condition(self.variant.declaration, self.filled(digits))

    def filled(self, digits: Sequence[Value]) -> Arguments:
        """The arguments that the declaration reads, with each cell's digit in its place."""

        def fill(value: Any) -> Any:
            if isinstance(value, Cell):
                return digits[value]
            return tuple([fill(item) for item in value]) if isinstance(value, tuple) else value

        read = self.variant.declaration.body.names
        return {name: fill(value) for name, value in self.arguments.items() if name in read}

    def distinct_groups(self, puzzle: Sudoku) -> tuple[Cells, ...] | None:
        """The groups of cells that differ, if that is all that the declaration says."""
        digits = digit_variables(puzzle, Model())
        whole = self.condition(names_for(puzzle, digits), digits)
        parts = whole.args if isinstance(whole, Call) and whole.op is Op.AND else (whole,)
        groups = [_distinct_group(part) for part in parts if part is not True]
        return None if None in groups else tuple(group for group in groups if group)


def _distinct_group(condition: Value) -> Cells | None:
    match condition:
        case Call(op=AllDifferent(), args=terms):
            pass
        case Call(op=Op.UNEQUAL, args=(Sum(weights=(1, -1), constant=0, terms=terms),)):
            pass
        case _:
            return None
    cells = tuple(term.index for term in terms if isinstance(term, Var))
    return cells if len(set(cells)) == len(terms) else None


@cache
def library() -> Mapping[str, Variant]:
    from ...files.documents import read_document

    entries = read_document(FOLDER / "rules" / "sudoku.yaml").data
    return {
        name: Variant(
            RuleInfo(name, SHAPES[entry["takes"]].takes, entry["means"]),
            SHAPES[entry["takes"]],
            expression(entry["rule"], name),
            (expression(entry["needs"], name), entry["else"]) if "needs" in entry else None,
        )
        for name, entry in entries.items()
    }


def read_clues(puzzle: Sudoku) -> tuple[Clue, ...]:
    own = puzzle.declared.rules
    listed = [(index, rule) for index, rule in enumerate(puzzle.rules) if rule not in own]
    clues: dict[int, Clue] = {}
    # Rules with no value go last, since some of them read the other rules' cells.
    for index, rule in sorted(listed, key=lambda entry: entry[1].value is None):
        try:
            clues[index] = _read_clue(rule, puzzle)
        except InputError as error:
            raise error.under("rules", index, rule.name) from None
    return tuple(clues[index] for index, _ in listed)


def _read_clue(rule: Rule, puzzle: Sudoku) -> Clue:
    variant = library()[rule.name]
    arguments = variant.shape.read(rule.value, puzzle)
    if variant.needs:
        condition, cause = variant.needs
        board = {"size": puzzle.size}
        if not Interpreter(board, {}).condition(condition, arguments):
            raise InputError(cause)
    return Clue(rule, variant, arguments)
