"""Every kind's formats together, and which of them a file is in."""

from __future__ import annotations

from dataclasses import replace
from functools import cache

from ..errors import InputError, unknown
from ..kind import kind_named
from . import native
from .format import Format, catalogues
from .hints import Hints, notes
from .sources import Fit, NotAPuzzle, Source
from .text import content

_YAML = Format("yaml", None, 5, native.recognise, native.read, native.write_yaml)
_JSONL = Format("jsonl", None, 3, native.recognise_lines, native.read_lines, native.write_lines)


@cache
def formats() -> dict[str, Format]:
    listed = [_YAML, _JSONL, *(each for own in catalogues().values() for each in own.formats)]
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
        if own.own_hints & hints.overrides.keys() and not hints.is_sure:
            hints = replace(hints, kind=kind)
    return replace(source, hints=hints)


def choose(source: Source) -> tuple[Format, Fit]:
    open_ones = candidates(source.hints)
    if len(open_ones) == 1:
        return open_ones[0], Fit.MARKED
    weighed = []
    for each in open_ones:
        if (evidence := each.recognise(source)) == Fit.MARKED:
            return each, evidence
        weighed.append((each, evidence))
    fitting = [each for each, evidence in weighed if evidence == Fit.FITS]
    if len(fitting) > 1:
        raise _ambiguous(fitting, source)
    chosen, evidence = max(weighed, key=lambda pair: pair[1])
    if evidence:
        return chosen, evidence
    if not any(map(content, source.head)):
        raise NotAPuzzle("holds no puzzle", place=source.place())
    cause = "this is in no format that Kenzan can tell; --format names one"
    raise NotAPuzzle(cause, place=source.place(1))


def _ambiguous(fitting: list[Format], source: Source) -> InputError:
    is_of_one_kind = len({each.kind for each in fitting}) < len(fitting)
    what = " or ".join(f"{each.kind} {each.name}" for each in fitting)
    flags = (f"--format {f.name}" if is_of_one_kind else f"--kind {f.kind}" for f in fitting)
    return InputError(f"this could be {what}; say {' or '.join(flags)}", place=source.place())
