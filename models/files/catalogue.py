"""Every kind's formats together."""

from __future__ import annotations

from dataclasses import replace
from functools import cache

from ..errors import InputError, unknown
from ..kind import kind_named
from . import native, nested
from .format import Format, catalogues
from .hints import Hints, notes
from .sources import Source

_YAML = Format("yaml", None, 5, native.recognise, native.read, native.write_yaml)
_JSONL = Format("jsonl", None, 3, native.recognise_lines, native.read_lines, native.write_lines)
NESTED = Format("nested", None, 2, nested.recognise, nested.read)


@cache
def formats() -> dict[str, Format]:
    listed = [_YAML, _JSONL, NESTED]
    listed += [each for own in catalogues().values() for each in own.formats]
    return {each.name: each for each in sorted(listed, key=lambda each: each.rank)}


@cache
def formats_by_name() -> dict[str, list[Format]]:
    """The formats that each name or alias may stand for."""
    named = {name: [each] for name, each in formats().items()}
    named |= {"yml": [_YAML], "json": [replace(_YAML, write=native.write_json)]}
    for own in catalogues().values():
        for alias, meant in own.aliases.items():
            named.setdefault(alias, []).extend(meant)
    return named


def sites() -> dict[str, Format]:
    """The formats that are written as links, by name."""
    return {name: each for name, named in formats_by_name().items() for each in named if each.share}


def formats_named(name: str) -> list[Format]:
    if (word := name.lower()) not in (known := formats_by_name()):
        hint = unknown("format", name, known)
        raise InputError(hint if "; " in hint else f"{hint}; expected one of: {', '.join(known)}")
    return known[word]


def candidates(hints: Hints) -> list[Format]:
    """The formats that the hints leave open."""
    if hints.kind is not None:
        kind_named(hints.kind)
    named = formats().values() if hints.format is None else formats_named(hints.format)
    if not (left := [each for each in named if hints.kind in (None, each.kind or hints.kind)]):
        raise InputError(f"the format {hints.format} holds no {hints.kind} puzzles")
    return left


def is_telling(hints: Hints, line: str) -> bool:
    """Whether the line is a whole puzzle, and could hardly be a part of one."""
    return native.is_record(line) or any(each.is_telling(line, hints) for each in candidates(hints))


def with_settled_hints(source: Source) -> Source:
    """The source, with what its own `# format:` line says, and what a start implies."""
    hints, noted = source.hints, notes(source.head).get("format", [""])[0].lower()
    if hints.format is None and any(f.name == noted and f.kind for f in candidates(hints)):
        hints = replace(hints, format=noted)
    for kind, own in catalogues().items():
        if any(getattr(hints, key) is not None for key in own.own_hints) and not hints.is_sure:
            hints = replace(hints, kind=kind)
    return replace(source, hints=hints)
