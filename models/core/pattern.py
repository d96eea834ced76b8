"""Orders on edge types: regular expressions whose letters are words, and cycles."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import NoReturn, TypeAlias

from ..errors import InputError, brief

MOST_WORDS = 1000  # with every {m,n} written out
DEEPEST = 50

_TOKEN = re.compile(r"\{[^{}]*\}|[^\s|*+?(){}.]+|\S")
_COUNTS = re.compile(r"\{\s*([0-9]{0,9})\s*(,?)\s*([0-9]{0,9})\s*\}")
_REPEATS = {"*": (0, None), "+": (1, None), "?": (0, 1)}
# These mean something in other dialects, so taking them for part of a word would mislead.
_FOREIGN = re.compile(r"[\[\]^$\\,]")

Pattern: TypeAlias = "Word | Chain | Choice | Repeat"


@dataclass(frozen=True)
class Word:
    """One edge of this type; with None, any one edge."""

    type: str | None


@dataclass(frozen=True)
class Chain:
    parts: tuple[Pattern, ...]


@dataclass(frozen=True)
class Choice:
    parts: tuple[Pattern, ...]


@dataclass(frozen=True)
class Repeat:
    body: Pattern
    least: int
    most: int | None


@dataclass(frozen=True)
class Cycle:
    """The types repeat in this order, and may stop anywhere in it."""

    types: tuple[str, ...]
    starts_anywhere: bool = False


Order: TypeAlias = "Pattern | Cycle"


def parse_pattern(text: str) -> Pattern:
    """The tree of a pattern such as "A (B | C)* A"."""
    if len(text) > 100 * MOST_WORDS:
        raise InputError("the pattern is too long")
    pattern = _Parser(text).whole()
    if _size(pattern) > MOST_WORDS:
        raise InputError(f"the pattern is too large: written out, it passes {MOST_WORDS} words")
    return pattern


def types_in(pattern: Pattern) -> set[str]:
    match pattern:
        case Word(word):
            return set() if word is None else {word}
        case Chain(parts) | Choice(parts):
            return {word for part in parts for word in types_in(part)}
        case Repeat(body):
            return types_in(body)


def _size(pattern: Pattern) -> int:
    match pattern:
        case Word():
            return 1
        case Chain(parts) | Choice(parts):
            return max(1, sum(map(_size, parts)))
        case Repeat(body, least, most):
            return _size(body) * max(1, least, most or 0)


class _Parser:
    """Recursive descent: a choice of chains of repeats of words or bracketed choices."""

    def __init__(self, text: str) -> None:
        tokens = [(found.group(), found.start()) for found in _TOKEN.finditer(text)]
        self._pending = [("", len(text)), *reversed(tokens)]

    def whole(self) -> Pattern:
        pattern = self._choice(0)
        if self._next:
            self._fail("this ')' closes nothing")
        return pattern

    @property
    def _next(self) -> str:
        return self._pending[-1][0]

    def _take(self) -> str:
        return self._pending.pop()[0]

    def _fail(self, cause: str) -> NoReturn:
        raise InputError(cause, offset=self._pending[-1][1])

    def _choice(self, depth: int) -> Pattern:
        parts = [self._chain(depth)]
        while self._next == "|":
            self._take()
            parts.append(self._chain(depth))
        return parts[0] if len(parts) == 1 else Choice(tuple(parts))

    def _chain(self, depth: int) -> Pattern:
        parts = []
        while self._next not in ("", "|", ")"):
            parts.append(self._repeat(depth))
        return parts[0] if len(parts) == 1 else Chain(tuple(parts))

    def _repeat(self, depth: int) -> Pattern:
        body = self._atom(depth)
        if not self._at_repeat():
            return body
        least, most = _REPEATS.get(self._next) or self._counts()
        self._take()
        if self._at_repeat():
            self._fail("a repeat of a repeat needs brackets, as in (A+)?")
        return Repeat(body, least, most)

    def _at_repeat(self) -> bool:
        return self._next in _REPEATS or self._next.startswith("{")

    def _counts(self) -> tuple[int, int | None]:
        found = _COUNTS.fullmatch(self._next)
        if not found or not (found[1] or found[3]) or (found[3] and not found[2]):
            self._fail(f"a count is {{n}}, {{m,n}}, {{m,}} or {{,n}}, not {brief(self._next)}")
        least = int(found[1] or 0)
        most = int(found[3]) if found[3] else None if found[2] else least
        if most is not None and most < least:
            self._fail(f"the counts in {self._next} are the wrong way round")
        return least, most

    def _atom(self, depth: int) -> Pattern:
        if self._at_repeat():
            self._fail(f"{brief(self._next)} has nothing to repeat")
        if self._next == "}" or _FOREIGN.search(self._next):
            self._fail(f"{brief(self._next)} is not a type or one of | * + ? ( ) {{m,n}} .")
        if self._next != "(":
            word = self._take()
            return Word(None if word == "." else word)
        if depth == DEEPEST:
            self._fail(f"brackets nest more than {DEEPEST} deep")
        _, opened = self._pending.pop()
        inner = self._choice(depth + 1)
        if self._next != ")":
            raise InputError("this '(' is never closed", offset=opened)
        self._take()
        return inner
