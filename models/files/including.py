"""`include`: definitions from other files become the puzzle's own, so it stands alone."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..errors import InputError, brief, unknown, validated
from ..fields import Text
from .documents import Document, read_document

_KEYS = ("define", "include", "version", "meta")
_MOST_DEPTH = 30

Origins = dict[str, Document]


def with_includes(data: Mapping[str, Any], folder: Path) -> tuple[dict[str, Any], Origins]:
    """The data with its includes merged into `define`, and the file that each came from."""
    merged = dict(_definitions(data))
    origins: Origins = {}
    for document in _included(data, folder, (), set()):
        for head, text in _definitions(document.data).items():
            if merged.setdefault(head, text) != text:
                cause = f"{brief(head)} is defined differently elsewhere"
                raise document.locate(InputError(cause, ("define", head)))
            origins[head] = document
    kept = {key: value for key, value in data.items() if key != "include"}
    return kept | ({"define": merged} if merged else {}), origins


def _definitions(data: Mapping[str, Any]) -> dict[str, str]:
    return validated(dict[str, Text], data.get("define") or {}, "define")


def _included(
    data: Mapping[str, Any], folder: Path, chain: tuple[Path, ...], seen: set[Path]
) -> list[Document]:
    listed = data.get("include") or []
    names = validated(list[Text], [listed] if isinstance(listed, str) else listed, "include")
    documents: list[Document] = []
    for index, name in enumerate(names):
        path = _existing(folder / name, index)
        if path.resolve() in chain or len(chain) >= _MOST_DEPTH:
            circle = " includes ".join(each.name for each in (*chain, path))
            what = "go round in a cycle" if path.resolve() in chain else "nest too deeply"
            raise InputError(f"the includes {what}: {circle}", ("include", index))
        if path.resolve() not in seen:
            seen.add(path.resolve())
            documents += _with_its_own(read_document(path), (*chain, path.resolve()), seen)
    return documents


def _existing(path: Path, index: int) -> Path:
    try:
        if path.is_file():
            return path
    except (OSError, ValueError):
        pass
    raise InputError(f"no such file: {brief(str(path), 200)}", ("include", index))


def _with_its_own(document: Document, chain: tuple[Path, ...], seen: set[Path]) -> list[Document]:
    try:
        if not isinstance(document.data, dict):
            raise InputError("an included file is a mapping with the key 'define'")
        inner = _included(document.data, Path(document.start.file).parent, chain, seen)
        # Anything else, rules above all, would be silently left out of the puzzle.
        for key in document.data:
            if key not in _KEYS:
                raise InputError(f"in an included file, {unknown('key', key, _KEYS)}", (key,))
        if document.data.get("version", 1) != 1:
            raise InputError("this Kenzan reads version 1", ("version",))
        _definitions(document.data)
    except InputError as error:
        raise document.locate(error) from None
    return [document, *inner]
