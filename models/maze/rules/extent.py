"""Rules on how far a path may go: what it may repeat, and how many edges it has."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Self

from pydantic import Field

from ...core.model import Model
from ...core.path import Path, PathKind
from ...errors import validated
from ...fields import Whole
from ..puzzle import Maze
from ..route import Route
from ..terms import Terms
from .base import Setting

_Length = Annotated[Whole, Field(ge=0)]


@dataclass(frozen=True)
class PathRule(Setting):
    name = "path"
    takes = "`simple`, `trail` or `walk`"
    meaning = (
        "No node twice (the default), no edge twice, or neither; counting walks needs `max_length`"
    )
    fault_lasts = True

    value: PathKind

    @classmethod
    def parse(cls, value: Any, maze: Maze) -> Self:
        return cls(validated(PathKind, value))

    def add_to(self, terms: Terms, maze: Maze) -> None:
        terms.path = self.value

    def fault(self, route: Route) -> str | None:
        if self.value == "simple" and len(set(route.nodes)) < len(route.nodes):
            return f"the path visits {_commonest(route.nodes)} more than once"
        if self.value == "trail" and len(set(route.edges)) < len(route.edges):
            return f"the trail crosses edge {_commonest(route.edges)} more than once"
        return None


@dataclass(frozen=True)
class MinLengthRule(Setting):
    name = "min_length"
    takes = "a number"
    meaning = "The path has at least this many edges"

    value: int

    @classmethod
    def parse(cls, value: Any, maze: Maze) -> Self:
        return cls(validated(_Length, value))

    def add_to(self, terms: Terms, maze: Maze) -> None:
        terms.min_length = self.value

    def post(self, model: Model, path: Path, maze: Maze) -> None:
        model.add(path.length >= self.value, "min_length")

    def fault(self, route: Route) -> str | None:
        if len(route.edges) < self.value:
            return f"the path has {len(route.edges)} edges, and min_length is {self.value}"
        return None


@dataclass(frozen=True)
class MaxLengthRule(Setting):
    name = "max_length"
    takes = "a number"
    meaning = "The path has at most this many edges"
    fault_lasts = True

    value: int

    @classmethod
    def parse(cls, value: Any, maze: Maze) -> Self:
        return cls(validated(_Length, value))

    def add_to(self, terms: Terms, maze: Maze) -> None:
        terms.max_length = self.value

    def fault(self, route: Route) -> str | None:
        if len(route.edges) > self.value:
            return f"the path has {len(route.edges)} edges, and max_length is {self.value}"
        return None


def _commonest(items: Sequence[object]) -> object:
    return Counter(items).most_common(1)[0][0]
