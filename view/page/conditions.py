"""Rules as expression trees, which `conditions.js` evaluates.

So the page enforces a rule from its one declaration, the user's own rules included. A tree is a
number, `["var", index]`, `["sum", constant, weights, ...terms]` or `[operator, ...arguments]`.
"""

from __future__ import annotations

from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any, NoReturn

from ...models.core.constraints import AllDifferent, Formula, LexLess, parts
from ...models.core.expressions import Call, Expr, Op, Sum, Value, Var, if_else
from ...models.core.model import Model
from ...models.errors import InputError, brief
from ...models.language.declared import Names
from ...models.puzzle import Puzzle
from ...models.rules import Rule
from ..pictures import sketch
from . import formulas

_MOST_NODES = 500_000
_MOST_QUICK = 20_000  # items in a rule's trees; past that, its formula is quicker at each key
_SCRIPT_OPERATORS = ("==", "!=", "<=", "and", "or", "if", "*", "//", "%", "max", "abs", "element")


class _NoTree(Exception):
    """The script has no operator for some part of a rule."""


def own_rules(
    puzzle: Puzzle,
    names_in: Callable[[Model], Names],
    offered: Collection[str],
    lists: Collection[str] = (),
) -> dict[str, Any]:
    """The user's rules, each as one of the `conditions` or else as one of the `formulas`.

    `names_in` makes the kind's names for a tree, which has no variables for the `lists`. A formula
    may read the names that the kind's script has `offered`.
    """
    found: dict[str, Any] = {"conditions": [], "formulas": []}
    for rule in puzzle.declared.rules:
        label = {"label": f"the rule “{_own_words(puzzle, rule)}”"}
        lacking = [] if rule.function else formulas.lacking(puzzle, rule, offered)
        has_formula, pieces = not (rule.function or lacking), None
        if puzzle.declared.read_by(rule).isdisjoint(lists):
            puzzle.declared.post(model := Model(), names_in(model), only=[rule])
            with suppress(_NoTree):
                pieces = _model_trees(model)
        if pieces is not None and not (has_formula and _size(pieces) > _MOST_QUICK):
            found["conditions"].append(label | {"parts": pieces})
        elif has_formula:
            found["formulas"].append(label | formulas.formula(puzzle, rule))
        else:
            _refuse(rule, f", because of {lacking[0]!r} in it" if lacking else "")
    return found | {"definitions": formulas.definitions(puzzle) if found["formulas"] else {}}


def trees(rule: Rule, whole: Value) -> list[Any]:
    """The parts of a built-in rule's condition, which must all hold."""
    try:
        return _pieces(whole)
    except _NoTree:
        _refuse(rule)


def own_captions(puzzle: Puzzle) -> list[str]:
    """The user's rules, without the file's keyword, and their constants unless they are drawn."""
    constants = puzzle.data.items() if puzzle.declared.rules and not puzzle.draw else ()
    captions = [caption.removeprefix("require: ") for caption in sketch.own_rules(puzzle)]
    return captions + [str(Rule(name, value)) for name, value in constants]


def refuse_other_rules(puzzle: Puzzle, enforced: Collection[str]) -> None:
    """A built-in rule that a script does not know must not slip by unenforced."""
    for rule in puzzle.rules:
        if rule.name not in enforced and rule not in puzzle.declared.rules:
            _refuse(rule.name)


def _own_words(puzzle: Puzzle, rule: Rule) -> str:
    says = next((layer.says for layer in puzzle.layers if layer.name == rule.name), None)
    words = rule.says or says or str(rule).removeprefix("require: ")
    return " ".join(words.split()).removesuffix(".")


def _refuse(rule: object, why: str = "") -> NoReturn:
    raise InputError(f"the page cannot enforce the rule {brief(str(rule))}{why}")


def _model_trees(model: Model) -> list[Any]:
    frozen, found = model.freeze(), []
    known = set(frozen.answer)  # A deeply nested rule brings variables that the page cannot fill.
    for constraint in frozen.constraints:
        if not isinstance(constraint, Formula) or not known.issuperset(constraint.scope):
            raise _NoTree
        found += _pieces(constraint.condition)
    return found


def _pieces(whole: Value) -> list[Any]:
    if isinstance(whole, Expr) and whole.nodes > _MOST_NODES:
        raise _NoTree
    if isinstance(whole, Call) and whole.op is Op.AND:
        return [tree for part in whole.args for tree in _pieces(part)]
    return [_tree(whole)]


def _size(tree: Any) -> int:
    return sum(map(_size, tree)) if isinstance(tree, list) else 1


def _tree(value: Value) -> Any:
    match value:
        case int():
            return int(value)
        case Var():
            return ["var", value.index]
        case Sum():
            return ["sum", value.constant, value.weights, *map(_tree, value.terms)]
        case Call(op=AllDifferent()):
            return ["distinct", *map(_tree, value.args)]
        case Call(op=LexLess(or_equal=or_equal)):
            rest: Value = int(or_equal)
            for a, b in reversed(list(zip(*parts(value.args, 2), strict=True))):
                rest = if_else(a == b, rest, a < b)
            return _tree(rest)
        case Call(op=Op() as op) if op.value in _SCRIPT_OPERATORS:
            return [op.value, *map(_tree, value.args)]
    raise _NoTree
