"""Writes puzzles in another format, and proves by reading them back that nothing was lost."""

from __future__ import annotations

import io
import re
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from ..errors import InputError, InputWarning, brief
from ..puzzle import Puzzle
from .catalogue import formats, formats_named
from .format import Format, catalogue_of
from .reading import source_entries
from .sources import source_from

_PLACE_NAME = re.compile(r".+:\d+")


def converted(puzzles: Sequence[Puzzle], to: str) -> str:
    """The text of a file that reads back, with no hints, as these puzzles."""
    try:
        chosen = _writer(to, puzzles)
        text, again = _checked(chosen, puzzles)
    except InputError as error:
        raise InputError(f"cannot write {to}: {error.cause}") from None
    pairs = list(zip(puzzles, again, strict=True))
    if lost := [key for key, differs in _LABELS.items() if any(differs(*pair) for pair in pairs)]:
        warnings.warn(f"{to} does not keep: {', '.join(lost)}", InputWarning, stacklevel=2)
    return text


def _writer(to: str, puzzles: Sequence[Puzzle]) -> Format:
    kinds = {puzzle.kind for puzzle in puzzles}
    writers = [each for each in formats_named(to) if each.write]
    if chosen := next((each for each in writers if not each.kind or kinds == {each.kind}), None):
        return chosen
    able = [f.name for f in formats().values() if f.write and (not f.kind or kinds == {f.kind})]
    why = f"it cannot hold {' and '.join(sorted(kinds))} puzzles" if writers else "it is only read"
    raise InputError(f"{why}; try {', '.join(able)}")


def _checked(chosen: Format, puzzles: Sequence[Puzzle]) -> tuple[str, list[Puzzle]]:
    assert chosen.write
    text, fault = chosen.write(puzzles), None
    # Other programs may not take a comment, so it is there only if the text is ambiguous without.
    for attempt in (text, f"# format: {chosen.name}\n{text}"):
        try:
            again = _read_back(attempt)
        except InputError as error:
            fault = fault or f"the file would not read back ({error.cause})"
            continue
        if not (fault := _loss(puzzles, again)):
            return attempt, again
    raise InputError(f"{fault}; yaml holds any puzzle" if chosen.kind else str(fault))


def _read_back(text: str) -> list[Puzzle]:
    puzzles = []
    stream = io.BytesIO(text.encode(errors="replace"))
    with warnings.catch_warnings(action="ignore", category=InputWarning):
        for entry in source_entries(source_from(stream, "text", Path())):
            if isinstance(entry, InputError):
                raise entry
            puzzles.append(entry)
    return puzzles


def _loss(puzzles: Sequence[Puzzle], again: Sequence[Puzzle]) -> str | None:
    if len(puzzles) != len(again):
        return f"{len(puzzles):,} puzzles would read back as {len(again):,}"
    for before, after in zip(puzzles, again, strict=True):
        if dropped := [rule for rule in before.rules if rule not in after.rules]:
            return f"{before.name} would lose its rule {brief(str(dropped[0]))}"
        ours, theirs = (catalogue_of(each).meaning(each) for each in (before, after))
        if keys := [key for key in ours | theirs if ours.get(key) != theirs.get(key)]:
            return f"{before.name} would not keep its {keys[0]}"
    return None


def _has_other_name(before: Puzzle, after: Puzzle) -> bool:
    return before.name not in (None, after.name) and not _PLACE_NAME.fullmatch(before.name or "")


_LABELS: dict[str, Callable[[Any, Any], bool]] = {
    "name": _has_other_name,
    "task": lambda before, after: before.default_task != after.default_task,
    "expect": lambda before, after: before.expect != after.expect,
    "draw": lambda before, after: before.draw != after.draw,
    "meta": lambda before, after: before.meta | after.meta != after.meta,
    "positions": lambda a, b: bool(getattr(a, "places", None)) and not b.places,
}
