"""The one error for bad input, and helpers that word it."""

from __future__ import annotations

import difflib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

KeyPath = tuple[str | int, ...]

_UNKNOWN_KEY = ("extra_forbidden", "unexpected_keyword_argument")


@dataclass(frozen=True)
class Place:
    """A position in a file, counted from 1."""

    file: str
    line: int | None = None
    column: int | None = None

    def __str__(self) -> str:
        return ":".join(str(part) for part in (self.file, self.line, self.column) if part)


class InputError(ValueError):
    """Something is wrong with what the user gave.

    Code that sees only data names the `path` of keys to the bad value, and the `offset` into it if
    it is text. The reader, which knows the file, turns those into a `place`.
    """

    def __init__(
        self,
        cause: str,
        path: KeyPath = (),
        offset: int | None = None,
        place: Place | None = None,
    ) -> None:
        super().__init__(cause, path, offset, place)
        self.cause, self.path, self.offset, self.place = cause, path, offset, place

    def under(self, *keys: str | int) -> InputError:
        """The same error, seen from the data that holds this data at `keys`."""
        return InputError(self.cause, (*keys, *self.path), self.offset, self.place)

    def at(self, place: Place) -> InputError:
        return InputError(self.cause, self.path, self.offset, self.place or place)

    def __str__(self) -> str:
        keys = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in self.path)
        if self.offset is not None and self.place is None:
            keys += f", character {self.offset + 1}"
        parts = (self.place, keys.lstrip("., "), self.cause)
        return ": ".join(str(part) for part in parts if part)


class InputWarning(UserWarning):
    """The input was read, but may not mean all that its author meant."""


def unknown(what: str, name: object, known: Iterable[str]) -> str:
    """Words such as "unknown rule 'termo'; did you mean 'thermo'?"."""
    names = list(known)
    message = f"unknown {what} {brief(name)}"
    if near := difflib.get_close_matches(str(name)[:80].lower(), names, n=1):
        return f"{message}; did you mean {near[0]!r}?"
    return f"{message}; expected one of: {', '.join(names)}" if 0 < len(names) <= 16 else message


def brief(value: object, width: int = 60) -> str:
    """The value's repr, cut to fit in a one-line message."""
    text = repr(value)
    return text if len(text) <= width else text[: width - 3] + "..."


def from_pydantic(error: ValidationError, keys: Iterable[str] = ()) -> InputError:
    """The most telling of pydantic's complaints; `keys` are the ones that it would have taken."""
    # A misspelt key also shows up as a missing one, and the misspelling is the cause.
    first = min(error.errors(), key=lambda each: each["type"] not in _UNKNOWN_KEY)
    path = first["loc"]
    raised = first.get("ctx", {}).get("error")
    if isinstance(raised, InputError):
        return raised.under(*path)
    if isinstance(raised, ValueError):
        return InputError(str(raised), path)
    if first["type"] in _UNKNOWN_KEY:
        return InputError(unknown("key", path[-1], keys), path)
    if first["type"] == "missing":
        return InputError("is missing", path)
    expectation = first["msg"].removeprefix("Input ").replace("valid tuple", "list")
    return InputError(f"{expectation}, not {brief(first['input'])}", path)


def validated(annotation: Any, value: object, *path: str | int) -> Any:
    """`value` as the annotated type, or an `InputError` at `path`."""
    try:
        return _adapter(annotation).validate_python(value)
    except ValidationError as error:
        keys = getattr(annotation, "__annotations__", ())
        raise from_pydantic(error, keys).under(*path) from None


@cache
def _adapter(annotation: Any) -> TypeAdapter[Any]:
    return TypeAdapter(annotation)
