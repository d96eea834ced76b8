"""Finds the names that an expression reads, and puts other expressions in their place."""

from __future__ import annotations

import ast
import copy
import re
from collections.abc import Callable, Mapping
from typing import Any

from .definitions import Definition


class Mentions:
    """Looks through definitions, so that a name read by one counts for whatever uses it."""

    def __init__(self, definitions: Mapping[str, Definition]) -> None:
        self._definitions = definitions
        self._inside: dict[str, set[str]] = {}

    def of(self, node: ast.AST, bound: frozenset[str] = frozenset()) -> set[str]:
        """The names that it reads and that neither it, `bound` nor a definition supplies."""
        found = set[str]()
        for name in free_names(node, bound):
            if (definition := self._definitions.get(name)) and name not in self._inside:
                self._inside[name] = self.of(definition.body.tree, frozenset(definition.parameters))
            found |= self._inside.get(name, {name})
        return found


def free_names(node: ast.AST, bound: frozenset[str] = frozenset()) -> set[str]:
    match node:
        case ast.Name(id=name):
            return {name} - bound
        case ast.Call(func=ast.Name(id=name)):  # a number in scope does not hide a function
            return {name}.union(*(free_names(arg, bound) for arg in [*node.args, *node.keywords]))
        case ast.Lambda():
            return free_names(node.body, bound | bound_names(node.args))
        case ast.GeneratorExp() | ast.ListComp():
            found = set[str]()
            for loop in node.generators:
                found |= free_names(loop.iter, bound)
                bound |= bound_names(loop.target)
                found = found.union(*(free_names(test, bound) for test in loop.ifs))
            return found | free_names(node.elt, bound)
    return set[str]().union(*(free_names(child, bound) for child in ast.iter_child_nodes(node)))


def bound_names(node: ast.AST) -> set[str]:
    """The names of the loop variables and lambdas' parameters anywhere in it."""
    parts = list(ast.walk(node))
    stored = {n.id for n in parts if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    return stored | {n.arg for n in parts if isinstance(n, ast.arg)}


def argument_names(written: Any) -> set[str]:
    """The names that a rule's value may stand for."""
    if isinstance(written, list):
        return set[str]().union(*map(argument_names, written))
    word = re.match(r"\w+", written) if isinstance(written, str) else None
    return {word[0], word[0].lower()} if word else set()


def with_children(node: ast.AST, change: Callable[[Any], Any]) -> Any:
    """A copy of the node, with `change` applied to each node just below it."""
    changed = copy.copy(node)
    for field, child in ast.iter_fields(node):
        if isinstance(child, list):
            setattr(changed, field, [change(each) for each in child])
        elif isinstance(child, ast.AST):
            setattr(changed, field, change(child))
    return changed


def substituted(node: ast.AST, values: Mapping[str, ast.expr]) -> Any:
    if isinstance(node, ast.Name):
        return values.get(node.id, node)
    return with_children(node, lambda child: substituted(child, values))
