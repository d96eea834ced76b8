"""Remembers the calls that work out a whole grid, so that a loop over its cells does that once."""

from __future__ import annotations

import ast
import operator
from functools import lru_cache
from typing import Any

from .definitions import Names

_REMEMBERED = frozenset({"group_size", "group_sum"})


class Memo:
    """Each such call's latest value, which stands until a name that it reads is bound anew."""

    def __init__(self) -> None:
        self._latest: dict[ast.Call, tuple[list[Any], Any]] = {}

    def recall(self, call: ast.Call, scope: Names) -> Any:
        """The call's value, or None if it has to be worked out."""
        if call not in self._latest:
            return None
        read, value = self._latest[call]
        return value if all(map(operator.is_, read, _read(call, scope))) else None

    def keep(self, call: ast.Call, scope: Names, value: Any) -> None:
        if isinstance(call.func, ast.Name) and call.func.id in _REMEMBERED:
            self._latest[call] = _read(call, scope), value


def _read(call: ast.Call, scope: Names) -> list[Any]:
    return [scope.get(name, call) for name in _free_names(call)]  # no value is the call itself


@lru_cache(maxsize=4096)
def _free_names(node: ast.AST) -> frozenset[str]:
    """The names that it reads from outside, which leaves out those of its own loops."""
    if isinstance(node, ast.Name):
        return frozenset({node.id})
    if not isinstance(node, ast.ListComp | ast.GeneratorExp):
        return frozenset().union(*map(_free_names, ast.iter_child_nodes(node)))
    names = _free_names(node.elt)
    for loop in reversed(node.generators):
        inside = names.union(*map(_free_names, loop.ifs))
        names = (inside - _free_names(loop.target)) | _free_names(loop.iter)
    return names
