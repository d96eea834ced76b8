"""Rules on the types of the edges that a path crosses. In the model they join one automaton."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from typing import Annotated, Any, Self

from pydantic import ConfigDict, Field
from pydantic.dataclasses import dataclass as checked_dataclass

from ...core.pattern import MOST_WORDS, Cycle, Pattern, parse_pattern, types_in
from ...errors import InputError, brief, validated
from ...fields import Text
from ..derivatives import matches
from ..puzzle import Maze
from ..route import Route
from ..terms import Terms
from .base import MazeRule, listed

_Types = Annotated[tuple[Text, ...], Field(max_length=MOST_WORDS)]


@checked_dataclass(config=ConfigDict(extra="forbid", defer_build=True))
class _CycleKeys:
    types: _Types
    first: Text | None = None


@dataclass(frozen=True)
class CycleRule(MazeRule):
    name = "cycle"
    takes = "a list of types, or `types` and `first: any`"
    meaning = (
        "Types repeat in this order, from the first or from any, and the path may stop anywhere in "
        "the cycle. Other and untyped edges cannot be crossed"
    )
    fault_lasts = True

    types: tuple[str, ...]
    first: str | None = None

    @classmethod
    def parse(cls, value: Any, maze: Maze) -> Self:
        if isinstance(value, dict):
            keys = validated(_CycleKeys, value)
            types, first = keys.types, keys.first
        else:
            types, first = validated(_Types, value), None
        if not types:
            raise InputError("needs at least one type")
        if first not in (None, "any") and types.count(first) != 1:
            cause = f"should be 'any' or a type that the cycle has once, not {brief(first)}"
            raise InputError(cause, ("first",))
        return cls(types, first)

    def named_types(self) -> Collection[str]:
        return self.types

    def add_to(self, terms: Terms, maze: Maze) -> None:
        turn = 0 if self.first in (None, "any") else self.types.index(self.first)
        turned = self.types[turn:] + self.types[:turn]
        terms.restrict_types(Cycle(turned, starts_anywhere=self.first == "any"))

    def fault(self, route: Route) -> str | None:
        ring, types = self.types, route.types
        for opening in self.openings():
            if all(each == ring[step % len(ring)] for step, each in enumerate(types, opening)):
                return None
        return f"the types {_spelt(route)} do not follow the cycle"

    def openings(self) -> list[int]:
        """The places in the cycle at which `verify` lets a path begin."""
        if self.first is None:
            return [0]
        return [place for place, each in enumerate(self.types) if self.first in (each, "any")]


@dataclass(frozen=True)
class OrderRule(MazeRule):
    name = "order"
    takes = "a pattern"
    meaning = "The types, as words, match this regular expression in full: `| * + ? ( ) {m,n} .`"

    pattern: Pattern

    @classmethod
    def parse(cls, value: Any, maze: Maze) -> Self:
        return cls(parse_pattern(validated(Text, value)))

    def named_types(self) -> Collection[str]:
        return types_in(self.pattern)

    def add_to(self, terms: Terms, maze: Maze) -> None:
        terms.restrict_types(self.pattern)

    def fault(self, route: Route) -> str | None:
        if not matches(self.pattern, route.types):
            return f"the types {_spelt(route)} do not match the order"
        return None


@dataclass(frozen=True)
class AvoidRule(MazeRule):
    name = "avoid"
    takes = "a list of types"
    meaning = "Edges of these types cannot be crossed"
    fault_lasts = True

    types: tuple[str, ...]

    @classmethod
    def parse(cls, value: Any, maze: Maze) -> Self:
        return cls(validated(_Types, listed(value)))

    def named_types(self) -> Collection[str]:
        return self.types

    def add_to(self, terms: Terms, maze: Maze) -> None:
        terms.restrict_types(avoided=self.types)

    def fault(self, route: Route) -> str | None:
        if crossed := set(self.types).intersection(route.types):
            return f"the path crosses an edge of type {min(crossed)}, which it must avoid"
        return None


def _spelt(route: Route) -> str:
    return brief(" ".join(each or "-" for each in route.types))
