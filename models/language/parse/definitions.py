"""Reads the `define` key of a puzzle."""

from __future__ import annotations

import ast
import graphlib
import keyword
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from ...errors import InputError, KeyPath, brief
from .syntax import ParsedText, parse

_HEAD = re.compile(r"\s*(\w+)\s*(?:\((.*)\))?\s*", re.DOTALL)

# No definition or variable may take these names. A user's name wins over any other function's.
RESERVED = frozenset(
    {
        *("abs", "all", "any", "distinct", "enumerate", "len"),
        *("max", "min", "range", "sum", "windows", "zip"),
    }
)

Names = Mapping[str, Any]


@dataclass(frozen=True)
class Definition:
    """A named expression with parameters, and the keys under which its text stands."""

    name: str
    parameters: tuple[str, ...]
    body: ParsedText
    path: KeyPath


def expression(text: object, *path: str | int) -> Definition:
    """Parse text that stands alone, as after `require`."""
    if not isinstance(text, str | int):
        raise InputError(f"expected an expression in quotes, not {brief(text)}", path)
    return _define("", (), str(text), path)


def read_head(head: str) -> tuple[str, tuple[str, ...]]:
    """The name and parameters in a key such as `zigzag(line)`."""
    match = _HEAD.fullmatch(head)
    listed = (match and match[2]) or ""
    parameters = tuple(part.strip() for part in listed.split(",")) if listed.strip() else ()
    words = [match[1], *parameters] if match else [""]
    if not all(word.isidentifier() and not keyword.iskeyword(word) for word in words):
        raise InputError("a definition starts like name(first, second)", ("define", head))
    if len(set(parameters)) < len(parameters):
        raise InputError("a parameter is named twice", ("define", head))
    return words[0], parameters


def read_definitions(
    define: Mapping[str, str], taken: Collection[str], data: Names | None = None
) -> dict[str, Definition]:
    """The definitions, among which each constant of `data` is one with no parameters."""
    definitions: dict[str, Definition] = {}
    for name, value in (data or {}).items():
        if not name.isidentifier() or keyword.iskeyword(name):
            raise InputError("a name is made of letters, digits and '_'", ("data", name))
        if name in RESERVED:
            raise InputError(f"the name {name!r} is taken; choose another", ("data", name))
        body = ParsedText("", ast.Constant(value), frozenset())
        definitions[name] = Definition(name, (), body, ("data", name))
    for head, text in define.items():
        name, parameters = read_head(head)
        if name in definitions or name in RESERVED or name in taken or name == "require":
            raise InputError(f"the name {name!r} is taken; choose another", ("define", head))
        definitions[name] = _define(name, parameters, text, ("define", head))
    _refuse_recursion(definitions)
    return definitions


def _define(name: str, parameters: tuple[str, ...], text: str, path: KeyPath) -> Definition:
    try:
        return Definition(name, parameters, parse(text), path)
    except InputError as error:
        raise error.under(*path) from None


def _refuse_recursion(definitions: Mapping[str, Definition]) -> None:
    uses = {name: _uses(each) & definitions.keys() for name, each in definitions.items()}
    try:
        graphlib.TopologicalSorter(uses).prepare()
    except graphlib.CycleError as error:
        cycle = error.args[1][::-1]
        cause = f"a definition cannot be recursive: {' uses '.join(cycle)}"
        raise InputError(cause, definitions[cycle[0]].path) from None


def _uses(definition: Definition) -> set[str]:
    """The names that it calls, or reads without having bound them."""
    nodes = list(ast.walk(definition.body.tree))
    bound = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    bound |= {n.arg for n in nodes if isinstance(n, ast.arg)}
    called = {n.func.id for n in nodes if isinstance(n, ast.Call) and isinstance(n.func, ast.Name)}
    return called | (definition.body.names - bound - set(definition.parameters))
