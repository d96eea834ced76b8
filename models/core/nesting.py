"""Cuts a deeply nested expression into shallow ones, since what reads them is recursive."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from ..errors import InputError
from .constraints import Bundle
from .constraints.formula import preconditions
from .expressions import Call, Expr, Sum, Value

_CUT_DEPTH = 40
_MOST_DEPTH = 120


class _Part(NamedTuple):
    value: Value
    depth: int = 0
    may_raise: bool = False


def shallow(whole: Value, named: Callable[[Expr], Expr]) -> Value:
    """The expression, with `named(part)` in place of parts that lie too deep.

    A part that may raise stays where it is: named, it would have to hold in a branch not taken.
    """
    if not isinstance(whole, Expr) or not is_deep(whole):
        return whole
    done: dict[int, _Part] = {}
    pending: list[Expr] = [whole]
    while pending:
        node = pending[-1]
        if waiting := [c for c in node.children if isinstance(c, Expr) and id(c) not in done]:
            pending += waiting
        elif id(pending.pop()) not in done:
            parts = [done[id(c)] if isinstance(c, Expr) else _Part(c) for c in node.children]
            done[id(node)] = _rebuilt(node, parts, named)
    return done[id(whole)].value


def is_deep(whole: Value) -> bool:
    level = [whole] if isinstance(whole, Expr) else []
    for height in range(_CUT_DEPTH, -1, -1):
        # An expression with few parts cannot be deep.
        inner = (c for node in level if node.nodes > height for c in node.children)
        if not (level := list({id(c): c for c in inner if isinstance(c, Expr)}.values())):
            return False
    return True


def _rebuilt(node: Expr, parts: list[_Part], named: Callable[[Expr], Expr]) -> _Part:
    children = tuple(part.value for part in parts)
    if isinstance(node, Call):
        node = Call(node.op, children, node.low, node.high)
    elif isinstance(node, Sum):
        node = Sum(node.weights, tuple(c for c in children if isinstance(c, Expr)), node.constant)
    depth = 1 + max((part.depth for part in parts), default=0)
    may_raise = _may_raise(node) or any(part.may_raise for part in parts)
    if depth >= _CUT_DEPTH and not may_raise and not isinstance(node, Bundle):
        return _Part(named(node))
    if depth > _MOST_DEPTH:
        cause = f"an expression nests more than {_MOST_DEPTH} deep around a division or an index"
        raise InputError(f"{cause} that may fail; give that part a variable of its own")
    return _Part(node, depth, may_raise)


def _may_raise(node: Expr) -> bool:
    return isinstance(node, Call) and any(each is not True for each in preconditions(node))
