"""Parses the text of a rule, and refuses all of Python that the language leaves out."""

from __future__ import annotations

import ast
import warnings
from dataclasses import dataclass
from functools import lru_cache

from ...errors import InputError

MOST_CHARACTERS = 100_000
MOST_DEPTH = 150

_ALLOWED = (
    *(ast.Constant, ast.Name, ast.Tuple, ast.List, ast.Subscript, ast.Slice, ast.Call),
    *(ast.BinOp, ast.Add, ast.Sub, ast.Mult, ast.FloorDiv, ast.Mod, ast.Pow),
    *(ast.UnaryOp, ast.UAdd, ast.USub, ast.Not, ast.BoolOp, ast.And, ast.Or, ast.IfExp),
    *(ast.Compare, ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.In, ast.NotIn),
    *(ast.GeneratorExp, ast.ListComp, ast.comprehension, ast.Load, ast.Store),
    *(ast.Dict, ast.Is, ast.IsNot, ast.Lambda, ast.arguments, ast.arg, ast.keyword),
)
_KEYWORDS = ("default", "initial", "key", "reverse", "start")
_WHY_NOT: dict[type, str] = {
    ast.Attribute: "attribute access is not allowed in a rule",
    ast.Div: "'/' does not give a whole number; use '//', or multiply out",
    ast.BitAnd: "write 'and' in place of '&'",
    ast.BitOr: "write 'or' in place of '|'",
    ast.BitXor: "write '**' for a power, or '!=' for exclusive or, in place of '^'",
    ast.Invert: "write 'not' in place of '~'",
    ast.Set: "a set may only follow 'in'; use a list",
    ast.Starred: "'*' cannot unpack here, only in a call; join lists with '+'",
}


@dataclass(frozen=True)
class ParsedText:
    """A rule's text and its syntax tree."""

    text: str
    tree: ast.expr
    names: frozenset[str]

    def offset(self, node: ast.expr) -> int:
        return _offset(self.text, node)


@lru_cache(maxsize=4096)
def parse(text: str) -> ParsedText:
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"a rule may have at most {MOST_CHARACTERS:,} characters")
    try:
        with warnings.catch_warnings(action="ignore"):
            # The brackets let a rule run over several lines.
            wrapper = ast.parse(f"[{text}\n]", mode="eval").body
    except SyntaxError as error:
        raise _syntax_error(text, error) from None
    except (RecursionError, MemoryError):
        raise InputError(_TOO_DEEP, offset=0) from None
    except ValueError as error:
        raise InputError(f"cannot read this rule: {error}", offset=0) from None
    if not isinstance(wrapper, ast.List) or len(wrapper.elts) != 1:
        raise InputError("a rule is one expression; join several with 'and' or all(...)", offset=0)
    tree = wrapper.elts[0]
    _check(text, tree)
    return ParsedText(
        text, tree, frozenset(n.id for n in ast.walk(tree) if isinstance(n, ast.Name))
    )


_TOO_DEEP = f"this rule nests more than {MOST_DEPTH} deep; for a long sum use sum([...])"


def _check(text: str, tree: ast.expr) -> None:
    pending: list[tuple[ast.AST, ast.expr, int]] = [(tree, tree, 1)]
    while pending:
        node, around, depth = pending.pop()
        around = node if isinstance(node, ast.expr) else around
        if isinstance(node, ast.Compare):
            node.comparators = list(map(_set_as_list, node.ops, node.comparators))
        if cause := _TOO_DEEP if depth > MOST_DEPTH else _objection(node):
            raise InputError(cause, offset=_offset(text, around))
        children = list(ast.iter_child_nodes(node))[::-1]
        if isinstance(node, ast.Call):
            children = [each.value if isinstance(each, ast.Starred) else each for each in children]
        pending.extend((child, around, depth + 1) for child in children)


def _objection(node: ast.AST) -> str | None:
    if not isinstance(node, _ALLOWED):
        return _WHY_NOT.get(type(node), f"Python's {type(node).__name__} is not allowed in a rule")
    if isinstance(node, ast.Constant) and not isinstance(node.value, int | str | None):
        return f"rules take whole numbers and quoted names, not {node.value!r}"
    if isinstance(node, ast.Call) and not isinstance(node.func, ast.Name):
        return _objection(node.func) or "only a function's name can be called"
    if isinstance(node, ast.keyword) and node.arg not in _KEYWORDS:
        return f"arguments cannot be named in a rule, except {', '.join(_KEYWORDS)}"
    if isinstance(node, ast.Call) and len({k.arg for k in node.keywords}) < len(node.keywords):
        return "an argument is named twice"
    if isinstance(node, ast.Dict) and None in node.keys:
        return "'**' cannot unpack in a rule"
    if isinstance(node, ast.arguments):
        names = {each.arg for each in node.args}
        if len(names) != len(list(ast.iter_child_nodes(node))):
            return "a lambda starts like lambda first, second:"
    if isinstance(node, ast.Compare):
        for op, right in zip(node.ops, node.comparators, strict=True):
            is_none = isinstance(right, ast.Constant) and right.value is None
            if isinstance(op, ast.Is | ast.IsNot) and not is_none:
                return "only None may follow 'is'; write '==' in place of 'is', or '!='"
    if isinstance(node, ast.comprehension):
        parts = [part for part in ast.walk(node.target) if not isinstance(part, ast.Store)]
        if node.is_async or not all(isinstance(p, ast.Name | ast.Tuple | ast.List) for p in parts):
            return "'for' must be followed by names"
    return None


def _set_as_list(operator: ast.cmpop, operand: ast.expr) -> ast.expr:
    if isinstance(operator, ast.In | ast.NotIn) and isinstance(operand, ast.Set):
        return ast.copy_location(ast.List(operand.elts, ast.Load()), operand)
    return operand


def _offset(text: str, node: ast.expr) -> int:
    lines = f"[{text}".split("\n")
    line = lines[min(node.lineno, len(lines)) - 1]
    column = len(line.encode()[: node.col_offset].decode(errors="ignore"))
    return sum(len(before) + 1 for before in lines[: node.lineno - 1]) + column - 1


def _syntax_error(text: str, error: SyntaxError) -> InputError:
    before = f"[{text}".split("\n")[: (error.lineno or 1) - 1]
    offset = sum(len(line) + 1 for line in before) + (error.offset or 2) - 2
    cause = error.msg
    if "parenthesis" in cause or "unmatched" in cause or "never closed" in cause:
        cause = "the brackets do not match"
    return InputError(f"cannot read this rule: {cause}", offset=max(0, min(offset, len(text) - 1)))
