"""A sudoku as groups of cells whose digits differ, which is how `dlx` and `logic` see it.

The groups are read off the rules' declarations, so they belong to the model's side.
"""

from __future__ import annotations

from ...core.constraints import AllDifferent
from ...core.expressions import Call, Op, Sum, Value, Var
from ...core.model import Model
from ...puzzle import per_puzzle
from ...rules import Rule
from ..puzzle import Sudoku
from .clues import conditions
from .names import digit_variables

Group = tuple[int, ...]


def first_other_rule(puzzle: Sudoku) -> Rule | None:
    """The first rule that says more than that some cells differ."""
    known = len(_groups_by_rule(puzzle))
    return puzzle.rules[known] if known < len(puzzle.rules) else None


def rule_groups(puzzle: Sudoku) -> tuple[Group, ...]:
    """The groups that the rules add to the houses."""
    return tuple(group for groups in _groups_by_rule(puzzle) for group in groups)


@per_puzzle
def _groups_by_rule(puzzle: Sudoku) -> list[list[Group]]:
    """Each rule's groups, up to the first rule that says more."""
    found: list[list[Group]] = []
    declared = conditions(puzzle, digit_variables(puzzle, Model())) if puzzle.rules else ()
    for listed, (rule, whole) in zip(puzzle.rules, declared, strict=False):
        parts = whole.args if isinstance(whole, Call) and whole.op is Op.AND else (whole,)
        groups = [_group(part) for part in parts if part is not True]
        if rule != listed or None in groups:
            break
        found.append([group for group in groups if group])
    return found


def _group(condition: Value) -> Group | None:
    match condition:
        case Call(op=AllDifferent(), args=terms):
            pass
        case Call(op=Op.UNEQUAL, args=(Sum(weights=(1, -1), constant=0, terms=terms),)):
            pass
        case _:
            return None
    cells = tuple(term.index for term in terms if isinstance(term, Var))
    return cells if len(set(cells)) == len(terms) else None
