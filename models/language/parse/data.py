"""Reads the `data` key of a puzzle: the constants that its rules may use."""

from __future__ import annotations

import ast
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ...errors import InputError, KeyPath, brief
from .definitions import Definition
from .mentions import with_children

_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,17}")
_MOST_DEPTH = 20


def read_data(data: Mapping[str, Any]) -> dict[str, Any]:
    """The constants as rules see them, with tuples for lists."""
    return {name: _constant(value, ("data", name)) for name, value in data.items()}


def name_value(name: str) -> int | str:
    """A key or a name as rules see it. JSON has only text for keys, so "7" is the number 7."""
    return int(name) if _WHOLE_NUMBER.fullmatch(name) else name


def numbered(value: Any) -> Any:
    """The constant, with each text in it that spells a whole number replaced by that number."""
    if isinstance(value, list | tuple):
        return type(value)(map(numbered, value))
    if isinstance(value, Mapping):
        return {key: numbered(item) for key, item in value.items()}
    return name_value(value) if isinstance(value, str) else value


def with_numbers(definition: Definition) -> Definition:
    def changed(node: ast.AST) -> Any:
        if isinstance(node, ast.Constant):
            return ast.copy_location(ast.Constant(numbered(node.value)), node)
        return with_children(node, changed)

    return replace(definition, body=replace(definition.body, tree=changed(definition.body.tree)))


def _constant(value: Any, path: KeyPath) -> Any:
    if isinstance(value, int | str | None):
        return value
    if len(path) > _MOST_DEPTH:
        raise InputError(f"this nests more than {_MOST_DEPTH} deep", path[:2])
    if isinstance(value, list | tuple):
        return tuple(_constant(item, (*path, i)) for i, item in enumerate(value))
    if not isinstance(value, Mapping):
        raise InputError(f"takes whole numbers, text, lists and mappings, not {brief(value)}", path)
    mapping = {}
    for key, item in value.items():
        if type(key) not in (int, str):
            raise InputError(f"a key is a whole number or text, not {brief(key)}", path)
        if (name := name_value(str(key))) in mapping:
            raise InputError(f"the key {name} comes twice", path)
        mapping[name] = _constant(item, (*path, key))
    return mapping
