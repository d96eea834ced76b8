"""Functions as values: how to call one, and how to tell that two of them are the same."""

from __future__ import annotations

import ast
import inspect
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from typing import Any

from ...errors import InputError
from ..parse.definitions import Definition, Names
from ..parse.mentions import free_names
from .values import Translation, describe

# For one rule. Sharing only saves time, so past this it is given up.
_MOST_CONSTANTS_READ = 500_000


@dataclass(frozen=True, eq=False)
class Closure:
    """A lambda, or a function's name, with all that gives a meaning to the names in it."""

    call: Callable[..., Any]
    node: ast.Lambda | ast.Name
    scope: Names
    names: Names
    definitions: Mapping[str, Definition]

    def __call__(self, *args: Any, **named: Any) -> Any:
        return self.call(*args, **named)

    def identity(self, state: Translation) -> Hashable | None:
        """Its code and the constants that it reads, or None if it reads anything else."""
        node = self.node
        waiting = sorted(free_names(node))
        read = [(name, self.scope[name]) for name in waiting if name in self.scope]
        code: dict[str, Hashable] = {}
        for name in waiting:  # which grows with each definition that is met
            if name in self.names:
                read.append((name, self.names[name]))
            if name not in code and (definition := self.definitions.get(name)):
                tree = definition.body.tree
                if isinstance(tree, ast.Constant):  # `data`, whose tree is made anew each time
                    read.append((name, tree.value))
                code[name] = (definition.parameters, isinstance(tree, ast.Constant) or tree)
                waiting += sorted(free_names(tree, frozenset(definition.parameters)))
        if not _are_constants(read, state):
            return None
        return node if isinstance(node, ast.Lambda) else node.id, (*read,), (*code.items(),)


def apply(name: str, function: Callable[..., Any], /, *args: Any, **named: Any) -> Any:
    """Call the function, and word a wrong call as bad input."""
    try:
        return function(*args, **named)
    except TypeError:
        signature = inspect.signature(function)
        try:
            signature.bind(*args, **named)
        except TypeError:
            shown = [parameter for parameter in signature.parameters if parameter != "state"]
            raise InputError(f"expected {name}({', '.join(shown)})") from None
        kinds = ", ".join(describe(arg) for arg in args if not isinstance(arg, Translation))
        raise InputError(f"{name}() cannot take {kinds}") from None


def _are_constants(values: list[Any], state: Translation) -> bool:
    """Text is left out where it is a `Word`, which equals plain text but is refused in more."""
    waiting = list(values)
    for value in waiting:
        if state.constants_read > _MOST_CONSTANTS_READ:
            return False
        if isinstance(value, tuple):
            state.constants_read += len(value)
            waiting += value
        elif not (value is None or isinstance(value, int) or type(value) is str):
            return False
    return True
