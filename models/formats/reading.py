"""Reads puzzles from files, telling the format from the content."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

from ..errors import InputError, Place
from ..puzzle import Puzzle
from . import dimacs, fpuzzles, native, sudoku_lines
from .sources import Source, files_of, opened

Entry = Puzzle | InputError


@dataclass(frozen=True)
class Format:
    name: str
    recognises: Callable[[Source], bool]
    read: Callable[[Source], Iterator[Entry]]


# The first that recognises a file reads it.
FORMATS = (
    Format("jsonl", native.is_json_lines, native.read_json_lines),
    Format("dimacs", dimacs.is_dimacs, dimacs.read_dimacs),
    Format("yaml", native.is_yaml, native.read_yaml),
    Format("fpuzzles", fpuzzles.is_links, fpuzzles.read_links),
    Format("lines", sudoku_lines.is_sudoku_lines, sudoku_lines.read_sudoku_lines),
)


def load(path: str | os.PathLike[str]) -> Puzzle:
    """The one puzzle in a file, or the bundled example of that name."""
    first, *others = islice(read(path), 2)
    if others:
        raise InputError("holds several puzzles; use read()", place=Place(os.fspath(path)))
    return first


def read(path: str | os.PathLike[str]) -> Iterator[Puzzle]:
    """Each puzzle in a file or folder, read as it is needed."""
    for entry in entries(path):
        if isinstance(entry, InputError):
            raise entry
        yield entry


def entries(path: str | os.PathLike[str]) -> Iterator[Entry]:
    """Like `read`, but a bad puzzle yields its error, and the rest still come."""
    if isinstance(path, str) and fpuzzles.is_link(path):
        yield fpuzzles.read_link(path, Place("link"))
        return
    try:
        files = files_of(path)
    except InputError as error:
        yield error
        return
    for file in files:
        try:
            with opened(file) as source:
                yield from source_entries(source)
        except InputError as error:
            yield error


def source_entries(source: Source) -> Iterator[Entry]:
    chosen = next((each for each in FORMATS if each.recognises(source)), None)
    is_empty = not any(line.partition("#")[0].strip() for line in source.head)
    if chosen is None and not is_empty:
        raise InputError("this is in no format that Kenzan reads", place=source.place(1))
    found = False
    for entry in (chosen or FORMATS[-1]).read(source):
        found = True
        yield entry
    if not found:
        raise InputError("holds no puzzle", place=source.place())
