"""A declared kind: a file with `parameters`, from which puzzles are made."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from ...data import kinds as bundled_kinds
from ..errors import InputError, brief, unknown, validated
from ..files.documents import Document, read_document
from ..files.including import with_includes
from ..kind import find_kind, kind_names
from .parameterised import NOT_INHERITED, Parameterised, Parameters, bundled_document
from .parameters import Parameter

_SUFFIXES = (".yaml", ".yml", ".json")
# A puzzle adds its own entries to these. Any other key of its own replaces the kind's.
_EXTENDED = ("parameters", "data", "variables", "state", "actions", "define")


@dataclass(frozen=True)
class Declaration:
    """A declared kind. Call it with its parameters, and any other keys, to make a puzzle."""

    name: str
    keys: Mapping[str, Any]
    document: Document

    @property
    def base(self) -> str:
        """The kind that it is declared in: `model` or `plan`."""
        return self.keys["kind"]

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        return validated(Parameters, self.keys.get("parameters") or {}, "parameters")

    def __call__(self, /, **data: Any) -> Parameterised:
        return self.puzzle(data)

    def puzzle(self, data: Mapping[str, Any]) -> Parameterised:
        """The puzzle of this kind that has these keys."""
        schema = _schema(self.base)
        assert schema is not None
        merged = self._merged(data)
        try:
            return schema.from_data(merged)
        except InputError as error:
            raise self._blamed(error, data) from None

    def __repr__(self) -> str:
        return f"<kind {self.name}({', '.join(self.parameters)})>"

    @property
    def _rules(self) -> list[Any]:
        return self.keys.get("rules") or []

    def _merged(self, data: Mapping[str, Any]) -> dict[str, Any]:
        inherited = {key: value for key, value in self.keys.items() if key not in self.parameters}
        merged = {"genre": self.name, **inherited, **data, "kind": self.base}
        if "rules" in data:
            merged["rules"] = [*self._rules, *validated(list[Any], data["rules"] or [], "rules")]
        for key in _EXTENDED:
            if key in data and isinstance(declared := inherited.get(key), dict):
                own = validated(dict[Any, Any], data[key] or {}, key)
                for name in own.keys() & declared.keys():
                    raise InputError(f"the kind {self.name} has this already", (key, name))
                merged[key] = declared | own
        return merged

    def _blamed(self, error: InputError, data: Mapping[str, Any]) -> InputError:
        """The error as the puzzle's own file would have it, or else placed in the kind's file."""
        match error.path:
            case ["rules", int(index), *rest] if index >= len(self._rules):
                path = ("rules", index - len(self._rules), *rest)
                return InputError(error.cause, path, error.offset, error.place)
            case ["rules", int(), *_]:
                is_declared = True
            case [key, name, *_] if key in _EXTENDED:
                is_declared = name in (self.keys.get(key) or ())
            case [key, *_]:
                is_declared = key in self.keys and key not in data and key not in self.parameters
            case _:
                is_declared = False
        # The puzzle's values may be what brought it out, so the puzzle keeps a place of its own.
        return InputError(str(self.document.locate(error)), ("kind",)) if is_declared else error


def load_kind(name: str | os.PathLike[str], folder: str | os.PathLike[str] = "") -> Declaration:
    """The bundled kind of this name, or the kind that a file declares, found from `folder`."""
    if isinstance(name, str) and name in bundled_kinds():
        return _declaration(name, bundled_document(name))
    path = Path(folder, name)
    if os.path.isfile(path):
        return _declaration(path.stem, read_document(path))
    if path.suffix.lower() in _SUFFIXES:
        raise InputError(f"no such file: {brief(str(path), 200)}")
    raise InputError(unknown("kind", os.fspath(name), [*kind_names(), *bundled_kinds()]))


def is_declaration(data: Mapping[str, Any]) -> bool:
    """Whether these keys declare a kind, and do not make a puzzle of it as well."""
    parameters = data.get("parameters")
    if not isinstance(parameters, dict) or not _schema(data.get("kind")):
        return False
    is_optional = (isinstance(each, dict) and "default" in each for each in parameters.values())
    return not all(is_optional) and parameters.keys().isdisjoint(data)


def _declaration(name: str, document: Document) -> Declaration:
    data = document.data
    try:
        if not isinstance(data, dict) or not _schema(data.get("kind")):
            cause = "a kind's file has 'kind: model' or 'kind: plan', and 'parameters'"
            raise InputError(cause, ("kind",) if isinstance(data, dict) else ())
        data, _ = with_includes(data, Path(document.start.file).parent)
        validated(list[Any], data.get("rules") or [], "rules")
        keys = {key: value for key, value in data.items() if key not in NOT_INHERITED}
        declaration = Declaration(name, keys, document)
        _ = declaration.parameters
    except InputError as error:
        raise document.locate(error) from None
    return declaration


def _schema(kind: object) -> type[Parameterised] | None:
    found = find_kind(kind) if isinstance(kind, str) else None
    return found.puzzle if found and issubclass(found.puzzle, Parameterised) else None
