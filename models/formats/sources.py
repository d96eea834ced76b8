"""Opens what the user named, as lines of text."""

from __future__ import annotations

import codecs
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from ...data import examples
from ..errors import InputError, Place, unknown

MOST_CHARACTERS = 256 * 2**20  # in a line, and in a file that has to be read whole
_HEAD_LINES = 100


@dataclass(frozen=True)
class Source:
    """A text that can be read once. `head` is its first lines, to tell the format by."""

    name: str
    folder: Path
    head: list[str]
    rest: Iterator[str]

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line after its number, without its line break."""
        return enumerate(chain(self.head, self.rest), 1)

    def text(self) -> str:
        kept, size = [], 0
        for _, line in self.lines():
            if (size := size + len(line) + 1) > MOST_CHARACTERS:
                raise _too_long(Place(self.name))
            kept.append(line)
        return "\n".join(kept) + "\n"

    def place(self, line: int | None = None, column: int | None = None) -> Place:
        return Place(self.name, line, column)


def files_of(name: str | os.PathLike[str]) -> list[str]:
    """The files that a name stands for: itself, a folder's, or a bundled example's."""
    text = os.fspath(name)
    if os.path.isdir(text):
        inside = sorted(path for path in Path(text).rglob("*") if path.is_file())
        visible = [p for p in inside if not any(q[0] in "._" for q in p.relative_to(text).parts)]
        if not visible:
            raise InputError("this folder holds no files", place=Place(text))
        return list(map(str, visible))
    if text == "-" or os.path.exists(text):
        return [text]
    if text in examples():
        return [str(examples()[text])]
    hint = unknown("example", text, examples()).partition("; ")[2]
    cause = f"no such file or example; {hint}" if hint.startswith("did") else "no such file"
    raise InputError(cause, place=Place(text))


@contextmanager
def opened(file: str) -> Iterator[Source]:
    if file == "-":
        yield source_from(sys.stdin.buffer, "<stdin>", Path())
        return
    try:
        with open(file, "rb") as stream:
            yield source_from(stream, file, Path(file).parent)
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}", place=Place(file)) from None


def source_from(stream: BinaryIO, name: str, folder: Path) -> Source:
    lines = _lines(stream, name)
    return Source(
        name, folder, [line for _, line in zip(range(_HEAD_LINES), lines, strict=False)], lines
    )


def _lines(stream: BinaryIO, name: str) -> Iterator[str]:
    buffered = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream)  # pyright: ignore[reportArgumentType]
    text = io.TextIOWrapper(buffered, _encoding(buffered.peek(4)[:4]), errors="replace")
    number = 0
    while line := text.readline(MOST_CHARACTERS + 1):
        number += 1
        if len(line) > MOST_CHARACTERS:
            raise _too_long(Place(name, number))
        if "\0" in line:
            raise InputError("this is not a text file", place=Place(name, number))
        yield line.removesuffix("\n")


def _encoding(start: bytes) -> str:
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    return "utf-8-sig"


def _too_long(place: Place) -> InputError:
    return InputError(f"more than {MOST_CHARACTERS:,} characters in one piece", place=place)
