"""Turns a file's keys into a puzzle of any kind, and describes those keys as a JSON Schema."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any

from ..data import kinds as bundled_kinds
from .declared.declaration import load_kind
from .errors import InputError, brief
from .kind import find_kind, kind_named, kind_names
from .puzzle import Puzzle


def puzzle_from(data: Any, folder: str | os.PathLike[str] = "") -> Puzzle:
    """The puzzle that a file with these keys holds. A kind's file is sought from `folder`."""
    if not isinstance(data, Mapping):
        raise InputError(f"a puzzle is a mapping with a 'kind', not {brief(data)}")
    if "kind" not in data:
        raise InputError(f"a puzzle needs a 'kind': one of {', '.join(kind_names())}")
    try:
        name = data["kind"]
        is_declared = isinstance(name, str) and find_kind(name) is None
        make = load_kind(name, folder).puzzle if is_declared else kind_named(name).puzzle.from_data
    except InputError as error:
        raise (error if error.place else error.under("kind")) from None
    return make(data)


def json_schema() -> dict[str, Any]:
    """The JSON Schema of a puzzle file: one puzzle or a list."""
    from pydantic.json_schema import models_json_schema

    classes = [kind_named(name).puzzle for name in kind_names()]
    references, schema = models_json_schema([(each, "validation") for each in classes])
    for each in classes:
        body = schema["$defs"][each.__name__]
        body["required"] = ["kind", *body.get("required", ())]
        body["properties"]["include"] = {"type": ["array", "string"], "items": {"type": "string"}}
        if "parameters" in body["properties"]:  # then their values are keys too
            del body["properties"]["parameter_values"], body["additionalProperties"]
            body["if"] = {"not": {"required": ["parameters"]}}
            body["then"] = {"propertyNames": {"enum": list(body["properties"])}}
    declared = {"anyOf": [{"enum": list(bundled_kinds())}, {"pattern": r"\.(yaml|yml|json)$"}]}
    of_declared_kind = {
        "type": "object",
        "required": ["kind"],
        "properties": {"kind": {"type": "string"} | declared},
    }
    puzzle = {"oneOf": [*references.values(), of_declared_kind]}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Kenzan puzzle file",
        "anyOf": [puzzle, {"type": "array", "items": puzzle}],
    } | schema
