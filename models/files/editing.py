"""Changes a puzzle in its YAML or JSON text, and leaves the comments and layout as they were."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from yaml_edit import Document, YamlError, YamlFile

from ..errors import InputError, KeyPath
from .documents import dump_yaml, parse_yaml

_BLOCK = re.compile(r"[|>]\S*(?P<remark>.*)\n*(?P<indent>\n +)")
_WORD = re.compile(r"[^\W\d][\w.-]*")


@dataclass(frozen=True)
class _Change:
    action: Literal["set", "retype", "insert", "remove"]
    path: KeyPath
    new: Any = None
    old: Any = None


def puzzle_data(text: str, index: int) -> Any:
    """What the text holds for its puzzle of this index, as it is written."""
    return _found(text, index)[1]


def rewritten(text: str, index: int, data: dict[str, Any]) -> str:
    """The text, with this data for its puzzle of this index.

    The library has its own idea of YAML, so Kenzan's reader checks the outcome: this puzzle must
    be the data, and every other what it was.
    """
    path, old = _found(text, index)
    expected = [_meaning(data if at == path else each) for at, each in _puzzles(text)]
    # Text without quotes may change its meaning with one letter, as when a `#` starts a comment.
    for adds_quotes in (False, True):
        with suppress(YamlError, InputError, LookupError):
            edited = text
            for change in _changes(old, data, path):
                edited = _applied(edited, change, adds_quotes)
            if [_meaning(each) for _, each in _puzzles(edited)] == expected:
                return edited
    raise InputError("this cannot be changed by a click, perhaps because of an alias; type it")


def _meaning(data: Any) -> Any:
    """A key with nothing after it holds an empty list."""
    return {k: None if v == [] else v for k, v in data.items()} if isinstance(data, dict) else data


def _found(text: str, index: int) -> tuple[KeyPath, Any]:
    return next(iter(list(_puzzles(text))[index:]), ((), None))


def _puzzles(text: str) -> Iterator[tuple[KeyPath, Any]]:
    """Each puzzle, after a path that starts with its document's number."""
    for document in parse_yaml(text, ""):
        if isinstance(document.data, list):
            yield from (((document.number, i), item) for i, item in enumerate(document.data))
        else:
            yield (document.number,), document.data


def _changes(old: Any, new: Any, path: KeyPath) -> Iterator[_Change]:
    if old == new:
        return
    if old and isinstance(old, dict) and isinstance(new, dict):
        yield from (_Change("remove", (*path, key)) for key in old if key not in new)
        for before, key in zip((None, *new), new, strict=False):
            if key in old:
                yield from _changes(old[key], new[key], (*path, key))
            else:
                yield _Change("insert", (*path, key), new[key], before)
    elif old and isinstance(old, list) and isinstance(new, list):
        yield from _list_changes(old, new, path)
    else:
        is_scalar = isinstance(old, str | int) and not isinstance(new, list | dict)
        yield _Change("retype" if is_scalar else "set", path, new, old)


def _list_changes(old: list[Any], new: list[Any], path: KeyPath) -> Iterator[_Change]:
    """Items that are gone are removed, not overwritten, so comments stay with their own items."""
    index, spare = 0, len(old) - len(new)
    for item in old:
        if spare > 0 and new[index : index + 1] != [item]:
            yield _Change("remove", (*path, index))
            spare -= 1
        else:
            yield from _changes(item, new[index], (*path, index))
            index += 1
    yield from (_Change("insert", (*path, i), new[i]) for i in range(index, len(new)))


def _applied(text: str, change: _Change, adds_quotes: bool) -> str:
    tree: Any = YamlFile.parse(text)
    number, *inner, key = change.path
    root = parent = _collection(tree[number])
    for step in inner:
        parent = _collection(parent[step])
    is_json = root.is_flow_style() and '"' in text
    if change.action == "retype":
        before, written, after = _around(text, parent[key])
        return before + _retyped(written, change, is_json, adds_quotes) + after
    if change.action == "remove" and len(parent) == 1 and not parent.is_flow_style():
        # The library would write `[]`, and drop the comments above the item.
        before, written, after = _around(text, parent[key])
        rest = after if written.endswith("\n") else after.partition("\n")[2]
        return before[: before.rindex("\n") + 1] + rest
    if change.action == "remove":
        del parent[key]
        return str(tree)
    node = _node(change.new, key, is_json=is_json, is_inline=parent.is_flow_style())
    name = _node(key, key, is_json=True, is_inline=True) if is_json else key
    if change.action == "set":
        parent[key] = node
    elif isinstance(key, int):
        parent.append(node)
    elif change.old in parent.keys()[:-1] and not parent.is_flow_style():
        parent.insert_after(change.old, name, node)
    else:
        parent[name] = node
    return str(tree)


def _around(text: str, node: Any) -> tuple[str, str, str]:
    source, (start, end) = text.encode(), node.byte_range()
    return source[:start].decode(), source[start:end].decode(), source[end:].decode()


def _collection(node: Any) -> Any:
    for found in (node.as_mapping(), node.as_sequence()):
        if found is not None:
            return found
    raise LookupError("an alias stands here")


def _retyped(written: str, change: _Change, is_json: bool, adds_quotes: bool) -> str:
    """The scalar with only its changed words replaced, so a grid keeps its lines and spacing."""
    old, new = str(change.old).split(), str(change.new).split()
    is_block, is_quoted = written.startswith(("|", ">")), written.startswith(("'", '"'))
    keeps_style = is_block or is_quoted or not adds_quotes
    is_text = isinstance(change.old, str) and isinstance(change.new, str)
    ending = written[len(written.rstrip()) :]
    if is_text and len(old) != len(new) and (block := _BLOCK.match(written)):
        lines = change.new.splitlines()
        return f"|{block['remark']}" + "".join(block["indent"] + line for line in lines) + ending
    if not (is_text and keeps_style and len(old) == len(new)):
        return _inline(change.new, is_json) + ending
    done = written.index("\n") if is_block else 0
    pieces = [written[:done]]
    for was, word in zip(old, new, strict=True):
        if (start := written.find(was, done)) < 0:  # it is written with escapes
            return _inline(change.new, is_json)
        pieces += [written[done:start], word]
        done = start + len(was)
    return "".join(pieces) + written[done:]


def _node(value: Any, key: str | int, *, is_json: bool, is_inline: bool) -> Any:
    """A new value, laid out as the manual's examples are: a rule, an edge or a row to a line."""
    if is_inline:
        written = _inline(value, is_json)
    elif isinstance(key, int) and isinstance(value, dict):
        return Document.parse(_item(value)).as_mapping()
    elif isinstance(value, str) and "\n" in value:
        written = "|" + "".join(f"\n  {line}" for line in value.splitlines())
    elif isinstance(value, dict) and value:
        written = "".join(f"\n  {_item({name: item})}" for name, item in value.items())
    elif key in ("rules", "edges") and value:
        written = "".join(f"\n  - {_item(item)}" for item in value)
    else:
        written = _item(value)
    return Document.parse(f"key: {written}\n")["key"]


def _item(value: Any) -> str:
    """A value on a line of its own, where an expression seldom needs quotes."""
    if isinstance(value, dict) and len(value) == 1:
        [(key, item)] = value.items()
        return f"{_item(key)}: {_inline(item) if isinstance(item, dict) else _item(item)}"
    if isinstance(value, str) and dump_yaml([[], value]).endswith(f"\n- {value}\n"):
        return value
    return _inline(value)


def _inline(value: Any, is_json: bool = False) -> str:
    if is_json:
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_inline(k)}: {_inline(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_inline, value)) + "]"
    is_word = isinstance(value, str) and _WORD.fullmatch(value)
    return value if is_word and value not in ("true", "false", "null") else _inline(value, True)
