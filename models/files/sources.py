"""Opens what the user named, as lines of text."""

from __future__ import annotations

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
from .encodings import encoding_of
from .hints import NO_HINTS, Hints
from .text import content

MOST_CHARACTERS = 256 * 2**20  # in a line, and in a file that has to be read whole
_HEAD_ROWS = 100
_MOST_HEAD_LINES = 5000
_MOST_HEAD_CHARACTERS = 2**20
_BUFFER = 2**20  # The encoding is told from this many bytes.
_TRICKLE = 4096  # A pipe that starts with fewer bytes may be waiting for an answer.

_UNDECODED = re.compile("[\udc80-\udcff]")


class NotAPuzzle(InputError):
    """The file is something else. In a folder that is no fault."""


class Fit(IntEnum):
    """How well the whole of a file's head fits a format."""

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
    origin: Place | None = None  # where it stands, if it was taken out of a larger text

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
        return self.origin or Place(self.name, line, column)


def warn(place: Place, message: str) -> None:
    warnings.warn(f"{place}: {message}", InputWarning, stacklevel=3)


@contextmanager
def opened(
    file: str, hints: Hints = NO_HINTS, is_telling: Callable[[str], bool] | None = None
) -> Generator[Source]:
    """On a slow pipe the head ends at a line that `is_telling`, so that it is answered at once."""
    try:
        if file != "-":
            with open(file, "rb", _BUFFER) as stream:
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
    is_buffered = isinstance(stream, io.BufferedReader)
    buffered = stream if is_buffered else io.BufferedReader(stream, _BUFFER)
    start = buffered.peek()
    is_slow = not buffered.seekable() and len(start) < _TRICKLE
    encoding = hints.encoding or encoding_of(start, Place(name))
    lines = _lines(_Borrower(buffered, encoding, "surrogateescape"), name)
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
    invalid = (
        f"this is not valid {text.encoding.upper().replace('_', '-')}; --encoding names another"
    )
    try:
        while line := text.readline(MOST_CHARACTERS + 1):
            number += 1
            if len(line) > MOST_CHARACTERS:
                raise _too_long(Place(name, number))
            if "\0" in line:
                raise NotAPuzzle("this is not a text file", place=Place(name, number))
            if not line.isascii():
                line = line.lstrip("\ufeff")  # Joined files have a mark each.
                if _UNDECODED.search(line):
                    # Each such byte is spelt out, so different names stay different.
                    line = _UNDECODED.sub(lambda byte: f"\\x{ord(byte[0]) & 0xFF:x}", line)
                    if not has_warned:
                        warn(Place(name, number), invalid)
                    has_warned = True
            yield line.rstrip("\n\x1a")
    except UnicodeError:
        raise NotAPuzzle(invalid, place=Place(name)) from None


def _too_long(place: Place) -> InputError:
    return InputError(f"more than {MOST_CHARACTERS:,} characters in one piece", place=place)
