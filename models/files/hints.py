"""What the user says about a file, where its content leaves doubt."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, TypedDict

from ..errors import InputError, brief

_NOTE = re.compile(
    r"\s*(?:#\s*)?(start|goal|directed|format)\s*[:=]\s*([^\s,;].*)", flags=re.IGNORECASE
)
TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


@dataclass(frozen=True)
class Hints:
    """`start`, `goal` and `directed` replace the puzzle's own; the others say how to read."""

    kind: str | None = None
    format: str | None = None
    start: Any = None
    goal: Any = None
    directed: bool | None = None
    wall: str | None = None
    weight: str | None = None
    encoding: str | None = None

    def __post_init__(self) -> None:
        try:
            "".encode(self.encoding or "utf-8")
        except (LookupError, ValueError):
            raise InputError(f"unknown encoding {brief(self.encoding)}") from None

    @property
    def overrides(self) -> dict[str, Any]:
        keys = {"start": self.start, "goal": self.goal, "directed": self.directed}
        return {key: value for key, value in keys.items() if value is not None}

    @property
    def is_sure(self) -> bool:
        """Whether the user has vouched for what the file is, so that it may be an odd one."""
        return bool(self.kind or self.format)

    def with_notes(self, lines: Iterable[str]) -> Hints:
        """Gaps filled from lines such as `# start: 1`, for formats with no place for them."""
        found = notes(lines)
        keys: dict[str, Any] = {key: found[key][0] for key in ("start", "directed") if key in found}
        if goals := found.get("goal"):
            keys["goal"] = goals if goals[1:] else goals[0]
        if "directed" in keys:
            keys["directed"] = truth(keys["directed"], "directed")
        return replace(self, **(keys | self.overrides))


class HintKeywords(TypedDict, total=False):
    kind: str | None
    format: str | None
    start: Any
    goal: Any
    directed: bool | None
    wall: str | None
    weight: str | None
    encoding: str | None


NO_HINTS = Hints()


def is_note(line: str) -> bool:
    return bool(_NOTE.match(line))


def notes(lines: Iterable[str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for note in filter(None, map(_NOTE.match, lines)):
        found.setdefault(note[1].lower(), []).append(note[2].rstrip(" \t,;"))
    return found


def truth(value: object, what: str) -> bool:
    if (word := str(value).strip().lower()) not in TRUTH:
        raise InputError(f"{what} is true or false, not {brief(value)}")
    return TRUTH[word]
