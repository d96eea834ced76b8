"""Rules as expression trees, which `conditions.js` evaluates.

So the page enforces a rule from its one declaration, the user's own rules included. A tree is a
number, `["var", index]`, `["sum", constant, weights, ...terms]` or `[operator, ...arguments]`.
"""

from __future__ import annotations

from collections.abc import Collection
from typing import Any, NoReturn

from ...models.core.constraints import AllDifferent, Formula, LexLess, parts
from ...models.core.expressions import Call, Expr, Op, Sum, Value, Var, if_else
from ...models.core.model import Model
from ...models.errors import InputError, brief
from ...models.puzzle import Puzzle

_MOST_NODES = 500_000
_SCRIPT_OPERATORS = ("==", "!=", "<=", "and", "or", "if", "*", "//", "%", "max", "abs", "element")


def conditions(model: Model) -> list[dict[str, Any]]:
    """Each constraint's label, with the parts that must all hold."""
    frozen, found = model.freeze(), []
    known = set(frozen.answer)  # A deeply nested rule brings variables that the page cannot fill.
    for label, constraint in zip(frozen.labels, frozen.constraints, strict=True):
        if not isinstance(constraint, Formula) or not known.issuperset(constraint.scope):
            _refuse(label)
        whole = constraint.condition
        if isinstance(whole, Expr) and whole.nodes > _MOST_NODES:
            _refuse(label)
        pieces = whole.args if isinstance(whole, Call) and whole.op is Op.AND else (whole,)
        found.append({"label": label, "parts": [_tree(part, label) for part in pieces]})
    return found


def refuse_other_rules(puzzle: Puzzle, enforced: Collection[str]) -> None:
    """A built-in rule that a script does not know must not slip by unenforced."""
    for rule in puzzle.rules:
        if rule.name not in enforced and rule not in puzzle.declared.rules:
            _refuse(rule.name)


def refuse_lists(puzzle: Puzzle, lists: Collection[str]) -> None:
    """A tree has a variable for each total, and none for the steps of a path or a plan."""
    for rule in puzzle.declared.rules:
        if not puzzle.declared.read_by(rule).isdisjoint(lists):
            _refuse(str(rule))


def _refuse(rule: object) -> NoReturn:
    raise InputError(f"the page cannot enforce the rule {brief(rule)}")


def _tree(value: Value, label: str | None) -> Any:
    match value:
        case int():
            return int(value)
        case Var():
            return ["var", value.index]
        case Sum():
            return ["sum", value.constant, value.weights, *(_tree(t, label) for t in value.terms)]
        case Call(op=AllDifferent()):
            return ["distinct", *(_tree(each, label) for each in value.args)]
        case Call(op=LexLess(or_equal=or_equal)):
            rest: Value = int(or_equal)
            for a, b in reversed(list(zip(*parts(value.args, 2), strict=True))):
                rest = if_else(a == b, rest, a < b)
            return _tree(rest, label)
        case Call(op=Op() as op) if op.value in _SCRIPT_OPERATORS:
            return [op.value, *(_tree(each, label) for each in value.args)]
    _refuse(label)
