"""YAML and JSON as plain data, with a way back from a value to its line and column.

A plain scalar becomes a number only if the number prints back as it was typed, so the grid
`003020600` and the node `1.10` stay text. Only `true`, `false` and `null` are special words.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import yaml

from ..errors import InputError, KeyPath, Place, brief
from ..fields import as_text
from .slips import slip_at, slip_in_scalar
from .sources import opened

MOST_DEPTH = 50
MOST_ALIASED = 1_000_000  # values that aliases may stand for, in all

_WORDS = {"true": True, "false": False, "null": None, "~": None, "": None}
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,999}")
_DECIMAL = re.compile(r"-?(?:0|[1-9][0-9]{0,30})\.[0-9]{1,30}")
_SCIENTIFIC = re.compile(r"-?[0-9]\.[0-9]{1,30}e[-+][0-9]{1,3}")
_LOADER: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_DUMPER: Any = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
_TOO_DEEP = f"lists and mappings nest more than {MOST_DEPTH} deep"


@dataclass(frozen=True)
class Document:
    """Data, and the text that it came from. `number` tells the text's documents apart."""

    data: Any
    text: str
    start: Place
    item_lines: tuple[int, ...] = ()  # where the data is a list, the line of each item
    number: int = 0

    def locate(self, error: InputError) -> InputError:
        """The error, with the place of the value that its path leads to."""
        try:
            line, column = _position(self.text, self.number, error.path, error.offset)
        except IndexError:
            return error.at(self.start)
        shift = (self.start.line or 1) - 1 if "\n" not in self.text else 0
        return error.at(Place(self.start.file, line + 1 + shift, column + 1))


def read_document(path: Path | str) -> Document:
    """The one document in a file."""
    with opened(str(path)) as source:
        return only_document(source.text(), source.name)


def only_document(text: str, name: str) -> Document:
    documents = list(parse_yaml(text, name))
    if len(documents) != 1:
        raise InputError(f"expected one YAML document, not {len(documents)}", place=Place(name))
    return documents[0]


def parse_json(text: str, start: Place) -> Document:
    """A JSON text; `start` is the line that it stands on, if it is one line of many."""
    try:
        data = json.loads(text, object_pairs_hook=_unique_keys)
        _check_depth(data)
    except json.JSONDecodeError as error:
        place = Place(start.file, (start.line or 1) + error.lineno - 1, error.colno)
        raise InputError(f"bad JSON: {error.msg.lower()}", place=place) from None
    except RecursionError:
        raise InputError(_TOO_DEEP, place=start) from None
    except InputError as error:
        raise error.at(start) from None
    except ValueError:
        raise InputError("bad JSON: a number is too long", place=start) from None
    return Document(data, text, start)


def parse_yaml(text: str, name: str) -> Iterator[Document]:
    """Each document that is not empty."""
    events = yaml.parse(text, _LOADER)
    try:
        starts = (event for event in events if isinstance(event, yaml.DocumentStartEvent))
        for number, _ in enumerate(starts):
            builder = _Builder(events, name)
            first = next(events)
            if (data := builder.value(first, ())) is not None:
                start = Place(name, first.start_mark.line + 1)
                yield Document(data, text, start, tuple(builder.item_lines), number)
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, text, name) from None
    except yaml.reader.ReaderError as error:
        line = text.encode(errors="replace")[: error.position].count(b"\n") + 1
        raise InputError("bad YAML: a control character", place=Place(name, line)) from None


def dump_yaml(data: Any) -> str:
    """Text that `parse_yaml`, and any other YAML reader, reads as this data."""
    return yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=100)


class _Dumper(_DUMPER):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_text(self, text: str) -> Any:
        is_word = text[:1].isalpha() and text.isprintable()
        style = "|" if text.endswith("\n") else None if is_word else '"'
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)

    def represent_items(self, items: list[Any]) -> Any:
        is_flat = not any(isinstance(item, list | dict) for item in items)
        return self.represent_sequence("tag:yaml.org,2002:seq", items, flow_style=is_flat)


_Dumper.add_representer(str, _Dumper.represent_text)
_Dumper.add_representer(list, _Dumper.represent_items)


class _Builder:
    def __init__(self, events: Iterator[Any], name: str) -> None:
        self._events, self._name = events, name
        self._anchors: dict[str, tuple[Any, int]] = {}
        self._built = self._aliased = 0
        self.item_lines: list[int] = []

    def value(self, event: Any, path: KeyPath) -> Any:
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event, len(path))
        if len(path) > MOST_DEPTH:
            raise self._error(_TOO_DEEP, event)
        if event.tag not in (None, "!", "tag:yaml.org,2002:str"):
            raise self._error(f"the tag {brief(event.tag)} means nothing here", event)
        before = self._built
        self._built += 1
        if isinstance(event, yaml.ScalarEvent):
            self._refuse_slip(event, path, is_key=False)
            is_plain = not event.style and not event.tag
            value = _scalar(event.value, exact="meta" not in path) if is_plain else event.value
        elif isinstance(event, yaml.SequenceStartEvent):
            value = self._list(path)
        else:
            value = self._mapping(path)
        if event.anchor:
            self._anchors[event.anchor] = (value, self._built - before)
        return value

    def _list(self, path: KeyPath) -> list[Any]:
        items: list[Any] = []
        while not isinstance(event := next(self._events), yaml.SequenceEndEvent):
            if not path:
                self.item_lines.append(event.start_mark.line + 1)
            items.append(self.value(event, (*path, len(items))))
        return items

    def _mapping(self, path: KeyPath) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        while not isinstance(event := next(self._events), yaml.MappingEndEvent):
            if not isinstance(event, yaml.ScalarEvent):
                raise self._error("a key must be a name", event)
            self._refuse_slip(event, path, is_key=True)
            if event.value in mapping:
                raise self._error(f"the key {brief(event.value)} is given twice", event)
            mapping[event.value] = self.value(next(self._events), (*path, event.value))
        return mapping

    def _alias(self, event: Any, depth: int) -> Any:
        if event.anchor not in self._anchors:
            raise self._error(f"no anchor &{event.anchor} ends before this alias", event)
        value, size = self._anchors[event.anchor]
        self._built += size
        self._aliased += size
        if self._aliased > MOST_ALIASED:
            raise self._error(f"aliases stand for more than {MOST_ALIASED:,} values", event)
        try:
            _check_depth(value, depth)
        except InputError:
            raise self._error(_TOO_DEEP, event) from None
        return value

    def _refuse_slip(self, event: Any, path: KeyPath, *, is_key: bool) -> None:
        if not event.style and (cause := slip_in_scalar(event.value, path, is_key=is_key)):
            raise self._error(cause, event)

    def _error(self, cause: str, event: Any) -> InputError:
        mark = event.start_mark
        return InputError(cause, place=Place(self._name, mark.line + 1, mark.column + 1))


def _scalar(text: str, *, exact: bool) -> Any:
    if text in _WORDS:
        return _WORDS[text]
    if _INTEGER.fullmatch(text):
        return int(text)
    if _DECIMAL.fullmatch(text) and (not exact or as_text(float(text)) == text):
        return float(text)
    if not exact and _SCIENTIFIC.fullmatch(text):
        return float(text)
    return text


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping: dict[str, Any] = {}
    for key, value in pairs:
        if key in mapping:
            raise InputError(f"the key {brief(key)} is given twice")
        mapping[key] = value
    return mapping


def _check_depth(data: Any, depth: int = 0) -> None:
    level = [data]
    while level := [each for each in level if isinstance(each, dict | list)]:
        if (depth := depth + 1) > MOST_DEPTH + 1:
            raise InputError(_TOO_DEEP)
        level = [v for each in level for v in (each.values() if isinstance(each, dict) else each)]


def _syntax_error(error: Any, text: str, name: str) -> InputError:
    mark, opening = error.problem_mark, error.context_mark
    # A key with no ": " after it is noticed only on a later line.
    culprit = opening if "simple key" in (error.context or "") else mark
    if slip := slip_at(text, name, culprit.line, culprit.column):
        return slip
    cause = f"bad YAML: {error.problem}"
    if opening and opening.line != mark.line:
        cause += f" {error.context} from line {opening.line + 1}"
    return InputError(cause, place=Place(name, mark.line + 1, mark.column + 1))


@lru_cache(maxsize=1)
def _roots(text: str) -> list[Any]:
    """The documents before any bad one. A long list may have an error in every item."""
    roots: list[Any] = []
    with suppress(yaml.YAMLError):
        roots.extend(yaml.compose_all(text, _LOADER))
    return roots


def _position(text: str, number: int, path: KeyPath, offset: int | None) -> tuple[int, int]:
    """The line and column, from 0, of the deepest value on the path that the text has."""
    node = shown = _roots(text)[number]
    for key in path:
        if isinstance(node, yaml.SequenceNode) and key in range(len(node.value)):
            node = shown = node.value[int(key)]
        elif isinstance(node, yaml.MappingNode):
            pairs = (pair for pair in node.value if pair[0].value == str(key))
            shown, node = next(pairs, (shown, node))
    if offset is None or not isinstance(node, yaml.ScalarNode):
        return shown.start_mark.line, shown.start_mark.column
    return _inside(text, node, offset)


def _inside(text: str, scalar: Any, offset: int) -> tuple[int, int]:
    """Find a scalar's character in the text, past its quotes, escapes and indentation."""
    start, end = scalar.start_mark, scalar.end_mark
    lines = text.split("\n")[start.line : end.line + 1]
    first_column = (
        len(lines[0]) if scalar.style in ("|", ">") else start.column + bool(scalar.style)
    )
    written = (
        (start.line + row, column, symbol)
        for row, line in enumerate(lines)
        for column, symbol in enumerate(line)
        if row or column >= first_column
    )
    position = (start.line, start.column)
    for wanted in "".join(scalar.value[: offset + 1].split()):
        position = next((found[:2] for found in written if found[2] == wanted), position)
    return position
