"""The text that is being edited, its history, and its tie to the file."""

from __future__ import annotations

import time
from collections import deque
from typing import Any

from ...models.errors import InputError, KeyPath
from ...models.files.hints import Hints
from .disk import TextFile, files_named_in
from .reading import Reader, Reading

_MOST_UNDOS = 200
_SECONDS_OF_ONE_TYPING = 2.0


class Session:
    """Every change is saved at once, unless the text has an error or a `rival`.

    A rival is a text that came from elsewhere while this one was unsaved. The user chooses between
    them, and either can be had back by undoing.
    """

    def __init__(self, file: TextFile, hints: Hints, first_text: str = "") -> None:
        self.file, self._reader = file, Reader(file.path, hints)
        self.reading = self._reader.read(file.text or first_text, 0)
        self.rival: str | None = None
        self.trouble: str | None = None  # why the file cannot be read or saved
        self._is_unreadable = False
        self._past, self._future = deque[str](maxlen=_MOST_UNDOS), deque[str]()
        self._typed_at = -_SECONDS_OF_ONE_TYPING
        self._named_files = files_named_in(self.text, file.path.parent)

    @property
    def text(self) -> str:
        return self.reading.text

    def follow_disk(self) -> bool:
        """Take in what has changed in the file, or in one that it names. True if anything has."""
        was_saved, earlier = self.text == self.file.text, self.file.text
        try:
            has_changed = self.file.refresh()
        except InputError as error:
            earlier_trouble, self.trouble, self._is_unreadable = self.trouble, str(error), True
            return self.trouble != earlier_trouble
        if has_changed := has_changed or self._is_unreadable:
            self.trouble, self._is_unreadable = None, False
        if self.file.text == self.text:
            self.rival = None if has_changed else self.rival
        elif self.file.text != earlier and was_saved and self.rival is None:
            self._advance(self._read(self.file.text))
        elif self.file.text != earlier:
            self.rival = self.file.text
        named = files_named_in(self.text, self.file.path.parent)
        if any(self._named_files.get(path) != stamp for path, stamp in named.items()):
            self.reading, has_changed = self._read(self.text), True
        self._named_files = named
        return has_changed

    def type(self, text: str, before: str) -> None:
        """`before` is the text that the typist started from."""
        is_same_typing = time.monotonic() - self._typed_at < _SECONDS_OF_ONE_TYPING
        if before != self.text:
            self.rival = self.text
        if is_same_typing and self.rival is None:
            self.reading = self._read(text)
        else:
            self._advance(self._read(text))
        self._typed_at = time.monotonic()
        self._save_if_sound()

    def use(self, tool: str, spots: list[str], fields: dict[str, str]) -> None:
        self._click(self.reading.after_tool(tool, spots, fields))

    def add_clues(self, changes: list[tuple[KeyPath, Any]]) -> None:
        self._click(self.reading.with_clues(changes))

    def remove_rule(self, label: str) -> None:
        self._click(self.reading.without_rule(label))

    def undo(self) -> None:
        self._travel(self._past, self._future)

    def redo(self) -> None:
        self._travel(self._future, self._past)

    def choose(self, keeps_own: bool) -> None:
        if (rival := self.rival) is None:
            return
        self.rival = None
        if keeps_own:
            self._past.append(rival)
        else:
            self._advance(self._read(rival))
        self._save_if_sound()

    def turn_to(self, index: int) -> None:
        self.reading = self._reader.read(self.text, max(index, 0))

    def save(self) -> None:
        """Save the text, even if it has an error."""
        if self.rival is None and not self.file.holds(self.text):
            try:
                self.file.save(self.text)
                self.trouble = None
            except InputError as error:
                self.trouble = str(error)

    def to_data(self) -> dict[str, Any]:
        return self.reading.to_data() | {
            "file": str(self.file.path),
            "text": self.text,
            "error": self._error(),
            "isSaved": self.file.holds(self.text),
            "hasRival": self.rival is not None,
            "trouble": self.trouble,
            "canUndo": bool(self._past),
            "canRedo": bool(self._future),
        }

    def _error(self) -> dict[str, Any] | None:
        if (error := self.reading.error) is None:
            return None
        if error.place is None or error.place.file != str(self.file.path):
            return {"message": str(error), "line": None}
        message = str(InputError(error.cause, error.path))
        return {"message": message, "line": error.place.line, "column": error.place.column}

    def _read(self, text: str) -> Reading:
        return self._reader.read(text, self.reading.index)

    def _click(self, text: str) -> None:
        """A click that would spoil the puzzle is refused."""
        if text != self.text:
            if error := (reading := self._read(text)).error:
                raise InputError(error.cause)
            self._advance(reading)
            self.save()

    def _advance(self, reading: Reading) -> None:
        self._past.append(self.text)
        self._future.clear()
        self.reading, self._typed_at = reading, -_SECONDS_OF_ONE_TYPING

    def _travel(self, source: deque[str], other: deque[str]) -> None:
        if source:
            other.append(self.text)
            self.reading, self._typed_at = self._read(source.pop()), -_SECONDS_OF_ONE_TYPING
            self._save_if_sound()

    def _save_if_sound(self) -> None:
        if self.reading.error is None:
            self.save()
