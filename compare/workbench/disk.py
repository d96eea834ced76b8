"""The one file that the workbench writes."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from ...models.errors import InputError, Place
from ...models.files.encodings import encoding_of
from ...models.files.writing import replacing

MOST_BYTES = 1_000_000

_MARK = "\ufeff"


class TextFile:
    """A file as text with plain line ends. It is saved with the encoding and line ends it had.

    `text` is what the file held when it was last read or saved.
    """

    def __init__(self, path: Path, encoding: str | None = None) -> None:
        self.path, self.text = path, ""
        self._given_encoding, self._encoding = encoding, encoding or "utf-8"
        self._mark, self._line_end = "", "\n"
        self._seen: bytes | None = None
        self.refresh()

    def holds(self, text: str) -> bool:
        return self._seen is not None and text == self.text

    def refresh(self) -> bool:
        """Read the file again, and say whether it has changed. A missing one keeps its `text`."""
        if (content := self._content()) == self._seen:
            return False
        if content is not None:
            self._decode(content)
        self._seen = content
        return True

    def save(self, text: str) -> None:
        """Replace the file in one step, unless something else has written to it meanwhile."""
        try:
            content = (self._mark + text.replace("\n", self._line_end)).encode(self._encoding)
        except UnicodeEncodeError as error:
            letter = error.object[error.start]
            raise self._error(f"is in {self._encoding}, which cannot hold {letter!r}") from None
        if len(content) > MOST_BYTES:
            raise self._too_large()
        with replacing(self.path) as draft:
            draft.write_bytes(content)
            if self._content() not in (self._seen, None):
                raise self._error("has changed on disk")
        self._seen, self.text = content, text

    def _content(self) -> bytes | None:
        if not self.path.exists():
            return None
        if not self.path.is_file():
            raise self._error("is not a file")
        try:
            with self.path.open("rb") as file:
                content = file.read(MOST_BYTES + 1)
        except OSError as error:
            raise self._error(f"cannot read it: {error.strerror}") from None
        if len(content) > MOST_BYTES:
            raise self._too_large()
        return content

    def _decode(self, content: bytes) -> None:
        encoding = self._given_encoding or encoding_of(content, Place(str(self.path)))
        try:
            text = content.decode(encoding)
        except UnicodeError:
            raise self._error(f"is not valid {encoding}; --encoding names another") from None
        if "\0" in text:
            raise self._error("this is not a text file")
        self._encoding, self._mark = encoding, _MARK * text.startswith(_MARK)
        self._line_end = "\r\n" if 2 * text.count("\r\n") > text.count("\n") else "\n"
        self.text = re.sub(r"\r\n?", "\n", text.removeprefix(_MARK))

    def _too_large(self) -> InputError:
        return self._error(f"the workbench takes files of up to {MOST_BYTES:,} bytes")

    def _error(self, cause: str) -> InputError:
        return InputError(cause, place=Place(str(self.path)))


def files_named_in(text: str, folder: Path) -> dict[Path, int]:
    """The YAML and JSON files that the text names, and those that they name, with their times.

    A file that the puzzle includes, or takes its kind from, is among them even if it has an error.
    """
    found: dict[Path, int] = {}
    waiting = [(text, folder)]
    for text, folder in waiting:
        for name in _file_names(text):
            with suppress(OSError):  # If the puzzle needs the file, reading the puzzle says so.
                if (folder / name).is_file() and (path := (folder / name).resolve()) not in found:
                    found[path] = path.stat().st_mtime_ns
                    with path.open(errors="replace") as file:
                        waiting.append((file.read(MOST_BYTES), path.parent))
    return found


@lru_cache(maxsize=16)
def _file_names(text: str) -> set[str]:
    words = re.findall(r"[\w./\\-]+", text)
    return {word for word in words if word.endswith((".yaml", ".yml", ".json"))}
