"""A sudoku's rules as the constraints that they post, which is how `logic` sees a variant.

Like `groups`, this belongs to the model's side.
"""

from __future__ import annotations

from typing import NamedTuple

from ...core.constraints import Constraint, Domain, Formula
from ...core.expressions import Call, Op, variables_of
from ...rules import Rule
from ..puzzle import Sudoku


class Posted(NamedTuple):
    """A cell is its variable's index. Any later variable is part of a rule's working."""

    domains: tuple[Domain, ...]
    by_rule: list[tuple[Rule, list[Constraint]]]


def posted(puzzle: Sudoku) -> Posted:
    """Rules that have one label come as one. The houses, givens and implied sums are left out."""
    model = next(puzzle.stages("unique", "tuned")).model
    by_label: dict[str | None, tuple[Rule, list[Constraint]]]
    by_label = {str(rule): (rule, []) for rule in puzzle.rules}
    for constraint, label in zip(model.constraints, model.labels, strict=True):
        if label in by_label:
            by_label[label][1].extend(_conjuncts(constraint))
    return Posted(model.domains, list(by_label.values()))


def _conjuncts(constraint: Constraint) -> list[Constraint]:
    match constraint:
        case Formula(condition=Call(op=Op.AND, args=parts)):
            return [Formula(part, tuple(v.index for v in variables_of(part))) for part in parts]
    return [constraint]
