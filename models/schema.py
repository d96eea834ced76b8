"""Turns a file's keys into a puzzle of any kind, and describes those keys as a JSON Schema."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from .errors import InputError, brief
from .kind import kind_named, kind_names
from .puzzle import Puzzle


def puzzle_from(data: Any) -> Puzzle:
    """The puzzle that a file with these keys holds, whatever its kind."""
    if not isinstance(data, Mapping):
        raise InputError(f"a puzzle is a mapping with a 'kind', not {brief(data)}")
    if "kind" not in data:
        raise InputError(f"a puzzle needs a 'kind': one of {', '.join(kind_names())}")
    try:
        kind = kind_named(data["kind"])
    except InputError as error:
        raise error.under("kind") from None
    return kind.puzzle.from_data(data)


def json_schema() -> dict[str, Any]:
    """The JSON Schema of a puzzle file: one puzzle or a list."""
    from pydantic.json_schema import models_json_schema

    classes = [kind_named(name).puzzle for name in kind_names()]
    references, schema = models_json_schema([(each, "validation") for each in classes])
    for each in classes:
        body = schema["$defs"][each.__name__]
        body["required"] = ["kind", *body.get("required", ())]
        body["properties"]["include"] = {"type": ["array", "string"], "items": {"type": "string"}}
    puzzle = {"oneOf": list(references.values())}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Kenzan puzzle file",
        "anyOf": [puzzle, {"type": "array", "items": puzzle}],
    } | schema
