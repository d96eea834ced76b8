"""Rules as their parsed text, which `formulas.js` interprets.

This serves the rules that no expression tree can hold, such as those with `reduce`, `connected` or
a path's lists. A formula is `[form, ...parts]`, with the forms that the script lists.
"""

from __future__ import annotations

import ast
from collections.abc import Collection, Mapping
from typing import Any

from ...models.errors import InputError
from ...models.language.parse.mentions import Mentions, free_names
from ...models.puzzle import Puzzle
from ...models.rules import Rule

# The functions of formula-functions.js.
FUNCTIONS = frozenset(
    {
        *("abs", "accumulate", "all", "any", "by_label", "connected", "distinct", "enumerate"),
        *("group_size", "group_sum", "len", "max", "min", "neighbours", "range", "reduce"),
        *("runs", "sorted", "sum", "windows", "zip"),
    }
)


def lacking(puzzle: Puzzle, rule: Rule, offered: Collection[str]) -> list[str]:
    """The names that the rule needs, and that neither the script nor the kind has."""
    definition, arguments = puzzle.declared.use_of(rule)
    read = Mentions(puzzle.declared.definitions).of(definition.body.tree, frozenset(arguments))
    return sorted(read - FUNCTIONS - set(offered))


def formula(puzzle: Puzzle, rule: Rule) -> dict[str, Any]:
    definition, arguments = puzzle.declared.use_of(rule)
    written = {name: _constant(value) for name, value in arguments.items()}
    return {"formula": _tree(definition.body.tree), "written": written}


def definitions(puzzle: Puzzle) -> dict[str, Any]:
    return {
        name: {
            "parameters": each.parameters,
            "body": _tree(each.body.tree),
            "isData": name in puzzle.data,
        }
        for name, each in puzzle.declared.definitions.items()
    }


def _constant(value: Any) -> list[Any]:
    if isinstance(value, Mapping):
        return ["mapping", *([_constant(key), _constant(item)] for key, item in value.items())]
    if isinstance(value, list | tuple):
        return ["list", *map(_constant, value)]
    # JSON would round a large number.
    return ["number", str(int(value))] if isinstance(value, int) else ["constant", value]


def _tree(node: ast.AST | None) -> list[Any]:
    match node:
        case None:
            return _constant(None)
        case ast.Constant(value=tuple() | dict()):
            return ["table", _constant(node.value)]
        case ast.Constant():
            return _constant(node.value)
        case ast.List() | ast.Tuple() if not free_names(node):
            return ["table", ["list", *map(_tree, node.elts)]]
        case ast.Name():
            return ["name", node.id]
        case ast.List() | ast.Tuple():
            return ["list", *map(_tree, node.elts)]
        case ast.Dict():
            pairs = zip(node.keys, node.values, strict=True)
            return ["mapping", *([_tree(key), _tree(item)] for key, item in pairs)]
        case ast.Lambda():
            return ["lambda", [each.arg for each in node.args.args], _tree(node.body)]
        case ast.UnaryOp(op=ast.Not()):
            return ["not", _tree(node.operand)]
        case ast.UnaryOp():
            sign = "Sub" if isinstance(node.op, ast.USub) else "Add"
            return ["arithmetic", sign, _constant(0), _tree(node.operand)]
        case ast.BinOp():
            return ["arithmetic", type(node.op).__name__, _tree(node.left), _tree(node.right)]
        case ast.BoolOp():
            return ["or" if isinstance(node.op, ast.Or) else "and", *map(_tree, node.values)]
        case ast.Compare():
            links = zip(node.ops, node.comparators, strict=True)
            return ["compare", _tree(node.left), *([type(o).__name__, _tree(x)] for o, x in links)]
        case ast.IfExp():
            return ["if", *map(_tree, (node.test, node.body, node.orelse))]
        case ast.Subscript(slice=ast.Slice() as ends):
            return ["slice", *map(_tree, (node.value, ends.lower, ends.upper, ends.step))]
        case ast.Subscript():
            return ["item", _tree(node.value), _tree(node.slice)]
        case ast.ListComp() | ast.GeneratorExp():
            loops = [[*map(_tree, (f.target, f.iter, *f.ifs))] for f in node.generators]
            form = "comprehension" if isinstance(node, ast.ListComp) else "generator"
            return [form, _tree(node.elt), *loops]
        case ast.Starred():
            return ["starred", _tree(node.value)]
        case ast.Call(func=ast.Name(id=name)):
            named = {str(each.arg): _tree(each.value) for each in node.keywords}
            return ["call", name, named, *map(_tree, node.args)]
    raise InputError(f"the page cannot enforce a rule with Python's {type(node).__name__}")
