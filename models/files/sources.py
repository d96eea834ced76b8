"""Opens what the user named, as lines of text."""

from __future__ import annotations

import codecs
import io
import re
import sys
import warnings
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any

from ..errors import InputError, InputWarning, Place
from .hints import NO_HINTS, Hints
from .text import content

MOST_CHARACTERS = 256 * 2**20  # in a line, and in a file that has to be read whole
_HEAD_ROWS = 100
_MOST_HEAD_LINES = 5000
_MOST_HEAD_CHARACTERS = 2**20
_BINARY_WITHIN = 1024
_TRICKLE = 4096  # A pipe that starts with fewer bytes may be waiting for an answer.

_NOT_UTF8 = re.compile("[\udc80-\udcff]")
_AS_WINDOWS = {0xDC00 + b: bytes([b]).decode("cp1252", "ignore") or chr(b) for b in range(128, 256)}


class NotAPuzzle(InputError):
    """The file is something else. In a folder that is no fault."""


class Fit(IntEnum):
    """How strongly a file's head speaks for a format."""

    NONE = 0
    FAINT = 1  # Much else looks like this too.
    ODD = 2  # A damaged or unusual file of this format would look like this.
    FITS = 3  # Bare numbers may fit several formats, and then the user has to choose.
    MARKED = 4  # Only this format has these words or signs.


@dataclass(frozen=True)
class Source:
    """A text that can be read once. `head` is its first lines, to tell the format by."""

    name: str
    folder: Path
    head: list[str]
    rest: Iterator[str]
    hints: Hints = NO_HINTS

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line after its number, without its line break."""
        return enumerate(chain(self.head, self.rest), 1)

    def all_lines(self) -> list[tuple[int, str]]:
        kept, size = [], 0
        for number, line in self.lines():
            if (size := size + len(line) + 1) > MOST_CHARACTERS:
                raise _too_long(Place(self.name))
            kept.append((number, line))
        return kept

    def text(self) -> str:
        return "".join([f"{line}\n" for _, line in self.all_lines()])

    @cached_property
    def sample(self) -> list[str]:
        """The head's content, without comments and empty lines."""
        return [text for line in self.head if (text := content(line[:_MOST_HEAD_CHARACTERS]))]

    @property
    def is_cut(self) -> bool:
        """Whether the head is full, so that there may be more."""
        return len(self.sample) >= _HEAD_ROWS or sum(map(len, self.head)) > _MOST_HEAD_CHARACTERS

    def place(self, line: int | None = None, column: int | None = None) -> Place:
        return Place(self.name, line, column)


def warn(place: Place, message: str) -> None:
    warnings.warn(f"{place}: {message}", InputWarning, stacklevel=3)


@contextmanager
def opened(
    file: str, hints: Hints = NO_HINTS, is_telling: Callable[[str], bool] | None = None
) -> Generator[Source]:
    """On a slow pipe the head ends at a line that `is_telling`, so that it is answered at once."""
    try:
        if file != "-":
            with open(file, "rb") as stream:
                yield source_from(stream, file, Path(file).parent, hints, is_telling)
        elif sys.stdin is None:
            raise InputError("is closed", place=Place("<stdin>"))
        else:
            yield source_from(sys.stdin.buffer, "<stdin>", Path(), hints, is_telling)
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}", place=Place(file)) from None


def source_from(
    stream: Any,
    name: str,
    folder: Path,
    hints: Hints = NO_HINTS,
    is_telling: Callable[[str], bool] | None = None,
) -> Source:
    buffered = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream)
    start = buffered.peek(4)
    is_slow = not buffered.seekable() and len(start) < _TRICKLE
    codec, errors = _encoding(start[:4])
    if codec == "utf-8" and b"\0" in start[:_BINARY_WITHIN]:
        raise NotAPuzzle("this is not a text file", place=Place(name))
    lines = _lines(_Borrower(buffered, codec, errors), name)
    return Source(name, folder, _head(lines, is_telling if is_slow else None), lines, hints)


class _Borrower(io.TextIOWrapper):
    def __del__(self) -> None:
        """The stream, which may be standard input, is not this wrapper's to close."""


def _head(lines: Iterator[str], is_telling: Callable[[str], bool] | None) -> list[str]:
    head, rows, size = [], 0, 0
    for line in lines:
        head.append(line)
        rows, size = rows + bool(content(line)), size + len(line)
        is_full = (
            rows >= _HEAD_ROWS or len(head) >= _MOST_HEAD_LINES or size > _MOST_HEAD_CHARACTERS
        )
        if is_full or (is_telling and is_telling(line)):
            break
    return head


def _lines(text: io.TextIOWrapper, name: str) -> Iterator[str]:
    number, has_warned = 0, False
    try:
        while line := text.readline(MOST_CHARACTERS + 1):
            number += 1
            if len(line) > MOST_CHARACTERS:
                raise _too_long(Place(name, number))
            if "\0" in line:
                raise NotAPuzzle("this is not a text file", place=Place(name, number))
            if not line.isascii():
                line = line.lstrip("\ufeff")  # Joined files have a mark each.
                if _NOT_UTF8.search(line):
                    # Each byte keeps a character of its own, so different names stay different.
                    line = line.translate(_AS_WINDOWS)
                    if not has_warned:
                        warn(Place(name, number), "this is not UTF-8; read as Windows-1252")
                    has_warned = True
            yield line.rstrip("\n\x1a")
    except UnicodeError:
        raise NotAPuzzle(f"this is not valid {text.encoding.upper()}", place=Place(name)) from None


def _encoding(start: bytes) -> tuple[str, str]:
    """The codec, and its way with errors."""
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32", "strict"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16", "strict"
    unmarked = {(True, False, True, False): "utf-16-le", (False, True, False, True): "utf-16-be"}
    if codec := unmarked.get(tuple(map(bool, start))):  # pyright: ignore[reportArgumentType]
        return codec, "strict"
    return "utf-8", "surrogateescape"


def _too_long(place: Place) -> InputError:
    return InputError(f"more than {MOST_CHARACTERS:,} characters in one piece", place=place)
