"""The kinds of puzzle. A new kind is a folder here and a line below."""

from __future__ import annotations

from collections.abc import Mapping
from importlib import import_module
from typing import Any

from .errors import InputError, brief, unknown
from .puzzle import Puzzle

_KINDS = {
    "maze": ".maze:Maze",
    "sudoku": ".sudoku:Sudoku",
    "sliding": ".sliding:Sliding",
    "model": ".declared.puzzle:CustomPuzzle",
}
KINDS = tuple(_KINDS)


def puzzle_class(kind: object) -> type[Puzzle]:
    if not isinstance(kind, str) or kind not in _KINDS:
        raise InputError(unknown("kind", kind, KINDS))
    module, _, name = _KINDS[kind].partition(":")
    return getattr(import_module(module, __package__), name)


def puzzle_from(data: Any) -> Puzzle:
    """The puzzle that a file with these keys holds, whatever its kind."""
    if not isinstance(data, Mapping):
        raise InputError(f"a puzzle is a mapping with a 'kind', not {brief(data)}")
    if "kind" not in data:
        raise InputError(f"a puzzle needs a 'kind': one of {', '.join(KINDS)}")
    try:
        kind = puzzle_class(data["kind"])
    except InputError as error:
        raise error.under("kind") from None
    return kind.from_data(data)


def json_schema() -> dict[str, Any]:
    """The JSON Schema of a puzzle file: one puzzle or a list."""
    from pydantic.json_schema import models_json_schema

    classes = [puzzle_class(kind) for kind in KINDS]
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
