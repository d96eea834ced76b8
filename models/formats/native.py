"""Kenzan's own puzzle files: YAML, JSON and JSON Lines."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from ..errors import InputError, Place
from ..kinds import puzzle_from
from ..puzzle import Puzzle
from .documents import Document, parse_json, parse_yaml
from .fpuzzles import from_fpuzzles, is_fpuzzles
from .including import Origins, with_includes
from .sources import Source

_YAML_LINE = re.compile(
    r"\s*(---|%YAML|[\[{]\s*([\"'{]|\w+:|$)|(- +)?([{\"']?\w+[\"']?|&\w+ .*):(\s|$))"
)


def is_json_lines(source: Source) -> bool:
    lines = [line.strip() for line in source.head if line.strip()]
    records = [line for line in lines if line.startswith('{"') or line.startswith('{ "')]
    starts_whole = any(line.endswith("}") and line in records for line in lines[:2])
    return starts_whole and lines[0].startswith("{") and len(lines[0]) > 1 and lines[-1] != "}"


def is_yaml(source: Source) -> bool:
    return any(_YAML_LINE.match(line) for line in source.head)


def read_json_lines(source: Source) -> Iterator[Puzzle | InputError]:
    for number, line in source.lines():
        if line.strip():
            try:
                yield from _puzzles(parse_json(line, source.place(number)), source)
            except InputError as error:
                yield error


def read_yaml(source: Source) -> Iterator[Puzzle | InputError]:
    """YAML, or JSON, which is YAML too."""
    text = source.text()
    for document in _as_json(text, source) or parse_yaml(text, source.name):
        yield from _puzzles(document, source)


def _as_json(text: str, source: Source) -> list[Document] | None:
    """JSON reads far faster as JSON, and some of its escapes are not YAML's."""
    if not text.lstrip().startswith(("{", "[")):
        return None
    try:
        document = parse_json(text, source.place(1))
    except InputError:
        return None
    if not isinstance(document.data, list):
        return [document]
    return [Document(document.data, text, document.start, tuple(_item_lines(text)))]


def _item_lines(text: str) -> Iterator[int]:
    decoder, gap = json.JSONDecoder(), re.compile(r"[^\s,]")
    end, line, counted = text.index("[") + 1, 1, 0
    while (item := gap.search(text, end)) and item[0] != "]":
        line, counted = line + text.count("\n", counted, item.start()), item.start()
        yield line
        _, end = decoder.raw_decode(text, item.start())


def _puzzles(document: Document, source: Source) -> Iterator[Puzzle | InputError]:
    if not isinstance(document.data, list):
        yield _puzzle(document.data, (), document.start, document, source)
        return
    for index, data in enumerate(document.data):
        start = source.place(document.item_lines[index]) if document.item_lines else document.start
        yield _puzzle(data, (index,), start, document, source)


def _puzzle(
    data: Any, path: tuple[int, ...], start: Place, document: Document, source: Source
) -> Puzzle | InputError:
    origins: Origins = {}
    try:
        if is_fpuzzles(data):
            return from_fpuzzles(data, start)
        if isinstance(data, dict):
            data = data | {"name": str(start)} if data.get("name") is None else data
            if "include" in data:
                data, origins = with_includes(data, source.folder)
        return puzzle_from(data)
    except InputError as error:
        if error.path[:1] == ("define",) and error.path[-1] in origins:
            return origins[str(error.path[-1])].locate(error)
        return error.at(document.locate(error.under(*path)).place or start)
