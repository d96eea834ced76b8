"""Reads puzzles from files and folders, telling the format from the content."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Unpack

from ..errors import InputError, Place
from ..puzzle import Puzzle
from .catalogue import candidates, is_telling, with_settled_hints
from .detection import as_nearest, choose
from .folders import file_named, files_in, skip
from .format import Entry, Format, catalogue_of, catalogues
from .hints import NO_HINTS, HintKeywords, Hints
from .sources import Fit, NotAPuzzle, Source, opened

__all__ = ["Entry", "entries", "load", "opened_puzzles", "read", "source_entries"]


def load(path: str | os.PathLike[str], **hints: Unpack[HintKeywords]) -> Puzzle:
    """The one puzzle in a file, or the bundled example of that name. Keywords are as for `read`."""
    first, *others = islice(read(path, **hints), 2)
    if others:
        raise InputError("holds several puzzles; use read()", place=Place(os.fspath(path)))
    return first


def read(path: str | os.PathLike[str], **hints: Unpack[HintKeywords]) -> Iterator[Puzzle]:
    """Each puzzle in a file or folder, read as it is needed.

    `kind`, `format`, `wall`, `weight` and `encoding` settle what the content leaves in doubt.
    `start`, `goal` and `directed` take the place of the puzzle's own.
    """
    for entry in entries(path, Hints(**hints)):
        if isinstance(entry, InputError):
            raise entry
        yield entry


def entries(path: str | os.PathLike[str], hints: Hints = NO_HINTS) -> Iterator[Entry]:
    """Like `read`, but a bad puzzle yields its error, and the rest still come."""
    name = os.fspath(path)
    try:
        candidates(hints)
        if linked := next(
            filter(None, (own.from_link(name) for own in catalogues().values())), None
        ):
            yield linked
        elif os.path.isdir(name):
            yield from _folder_entries(Path(name), hints)
        else:
            with opened_puzzles(file_named(name), hints) as source:
                yield from source_entries(source)
    except InputError as error:
        yield error


def opened_puzzles(file: str, hints: Hints) -> AbstractContextManager[Source]:
    return opened(file, hints, partial(is_telling, hints))


def source_entries(source: Source) -> Iterator[Entry]:
    source = with_settled_hints(source)
    chosen, fit = choose(source)
    is_guess = fit == Fit.FAINT and not source.hints.is_sure
    found = False
    for entry in _guessed(chosen, source) if is_guess else chosen.read(source):
        found = True
        if isinstance(entry, Source):
            yield from source_entries(entry)
        else:
            yield _overridden(entry, source.hints) if isinstance(entry, Puzzle) else entry
    if not found:
        raise NotAPuzzle("holds no puzzle", place=source.place())


def _guessed(nearest: Format, source: Source) -> Iterator[Entry | Source]:
    """The entries of a file that is hardly like any format, unless it fails from the first."""
    found = nearest.read(source)
    try:
        for first in islice(found, 1):
            if isinstance(first, InputError):
                raise first
            yield first
    except InputError as error:
        raise as_nearest(error, nearest) from None
    yield from found


def _overridden(puzzle: Puzzle, hints: Hints) -> Entry:
    """The puzzle with the start, goal and direction that the user gave in place of its own."""
    if hints.kind not in (None, puzzle.kind, puzzle.kind_name):
        return InputError(f"{puzzle.name}: is a {puzzle.kind_name} puzzle, not {hints.kind}")
    if not hints.overrides:
        return puzzle
    if strange := [key for key in hints.overrides if key not in type(puzzle).model_fields]:
        return InputError(f"{puzzle.name}: --{strange[0]} does not apply to a {puzzle.kind} puzzle")
    try:
        return catalogue_of(puzzle).overridden(puzzle, hints)
    except InputError as error:
        return InputError(f"{puzzle.name}: {error}")


def _folder_entries(folder: Path, hints: Hints) -> Iterator[Entry]:
    found = False
    for path in files_in(folder):
        for entry in _entries_unless_skipped(path, hints):
            found = True
            yield entry
    if not found:
        raise InputError("this folder holds no puzzle", place=Place(str(folder)))


def _entries_unless_skipped(path: Path, hints: Hints) -> Iterator[Entry]:
    may_skip = not any(path.suffix.lower() in own.suffixes for own in catalogues().values())

    def is_something_else(error: InputError) -> bool:
        return may_skip and isinstance(error, NotAPuzzle)

    try:
        with opened(str(path), hints) as source:
            for entry in source_entries(source):
                if isinstance(entry, InputError) and is_something_else(entry):
                    raise entry
                may_skip = False
                yield entry
    except InputError as error:
        if is_something_else(error):
            skip(path, error.cause)
        else:
            yield error
