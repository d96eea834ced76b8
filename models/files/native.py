"""Kenzan's own puzzle files: YAML, JSON and JSON Lines."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from ..declared.declaration import is_declaration
from ..errors import InputError, Place
from ..kind import kind_names
from ..puzzle import Puzzle
from ..schema import puzzle_from
from .documents import Document, dump_yaml, parse_json, parse_yaml
from .format import catalogues
from .including import Origins, with_includes
from .sources import Fit, NotAPuzzle, Source
from .text import narrowed

_BOARD_KEYS = ("kind", "grid", "edges", "board", "variables", "rules", "size")
_OWN_KEY = re.compile(
    r"""(?:^[\s-]*|[{,]\s*)["']?(?:kind|define|include|rules|fpuzzles_lz)["']?\s*:(?:\s|$|["\[{])"""
    r"""|"(?:grid|edges|board)"\s*:|^(?:- )?(?:edges|positions|variables):\s*(?:$|[\[{])"""
    r"""|^(?:- )?(?:grid|board):\s+\S"""
)
_OPENING = re.compile(
    r"""\s*(?:---\s*$|%YAML|\{|\[\s*(?:[{\]]|$)|(?:- +)?["']?\w+["']?:(?:\s|$))"""
)


def is_record(line: str) -> bool:
    line = line.strip()
    return line.startswith(('{"', '{ "')) and line.endswith("}")


def recognise_lines(source: Source) -> Fit:
    lines = [text for line in source.head if (text := line.strip()) and not _is_remark(text)]
    starts_whole = any(map(is_record, lines[:2])) and lines[0].startswith("{")
    is_lines = starts_whole and len(lines[0]) > 1 and lines[-1] != "}"
    return Fit.MARKED if is_lines else Fit.NONE


def recognise(source: Source) -> Fit:
    if any(map(_OWN_KEY.search, source.sample)):
        return Fit.MARKED
    # A list of puzzles may have a title such as "Source: the newspaper".
    is_named = source.name.lower().endswith((".yaml", ".yml", ".json"))
    if any(map(_OPENING.match, source.head)) and is_named:
        return Fit.MARKED
    return Fit.FAINT if any(map(_OPENING.match, source.sample[:1])) else Fit.NONE


def read_lines(source: Source) -> Iterator[Puzzle | InputError]:
    for number, line in source.lines():
        if line.strip() and not _is_remark(line):
            try:
                yield from _puzzles(parse_json(line, source.place(number)), source)
            except InputError as error:
                yield error


def read(source: Source) -> Iterator[Puzzle | InputError]:
    """YAML, or JSON, which is YAML too."""
    text = source.text()
    for document in _as_json(without_remarks(text), source) or parse_yaml(text, source.name):
        yield from _puzzles(document, source)


def write_yaml(puzzles: Sequence[Puzzle]) -> str:
    return dump_yaml(_one_or_all(puzzles))


def write_json(puzzles: Sequence[Puzzle]) -> str:
    records = write_lines(puzzles).splitlines()
    return f"{records[0]}\n" if len(records) == 1 else "[\n" + ",\n".join(records) + "\n]\n"


def write_lines(puzzles: Sequence[Puzzle]) -> str:
    return "".join(f"{json.dumps(puzzle.to_data())}\n" for puzzle in puzzles)


def _one_or_all(puzzles: Sequence[Puzzle]) -> Any:
    return puzzles[0].to_data() if len(puzzles) == 1 else [each.to_data() for each in puzzles]


def _is_remark(line: str) -> bool:
    return line.lstrip().startswith(("#", "//", "```"))


def without_remarks(text: str) -> str:
    """No line of JSON starts as a remark does, so those that do can be emptied."""
    return re.sub(r"(?m)^[ \t]*(?:#|//|```).*", "", text)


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
        for own in catalogues().values():
            if foreign := own.from_data(data, start):
                return foreign
        if other := _what_else(data):
            return NotAPuzzle(other, place=start)
        if isinstance(data, dict):
            data = _completed(data, start, source)
            if "include" in data:
                data, origins = with_includes(data, source.folder)
        return puzzle_from(data, source.folder)
    except InputError as error:
        if error.path[:1] == ("define",) and error.path[-1] in origins:
            return origins[str(error.path[-1])].locate(error)
        return error.at(document.locate(error.under(*path)).place or start)


def _what_else(data: Any) -> str | None:
    """What a mapping is, if it has none of a puzzle's own keys."""
    if isinstance(data, dict) and is_declaration(data):
        return f"declares a kind, and no puzzle of it: that needs {', '.join(data['parameters'])}"
    if not isinstance(data, dict) or any(key in data for key in _BOARD_KEYS):
        return None
    if "define" in data:
        return "holds definitions to include, but no puzzle"
    return f"a puzzle needs a 'kind': one of {', '.join(kind_names())}"


def _completed(data: dict[str, Any], start: Place, source: Source) -> dict[str, Any]:
    """With a name, the hints where it has nothing of its own, and its board in ASCII."""
    hints = source.hints
    given = {"kind": hints.kind} if hints.kind else {}
    if "edges" in data:
        given |= hints.overrides
    boards = {key: _narrowed(data[key]) for key in ("grid", "board") if key in data}
    name = {"name": str(start)} if data.get("name") is None else {}
    return given | data | boards | name


def _narrowed(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_narrowed, value))
    return narrowed(value) if isinstance(value, str) else value
