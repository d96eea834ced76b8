"""How an outside solver takes a puzzle and words its answer."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from itertools import product
from typing import Any, Literal, get_args

from pydantic import ConfigDict

from ...models.errors import InputError, brief, unknown, validated

Place = Literal["returned", "argument", "printed", "instance"]
Returns = Literal["solution", "cost", "solvable", "bound"]
Assumption = Literal["legal", "solvable", "proper", "square", "corners", "whole"]
Moves = Literal["blank", "tile", "tiles", "cells", "indices", "offsets", "boards", "reversed"]
PathForm = Literal[
    "nodes", "no_start", "no_goal", "inner", "reversed", "arcs", "edges", "moves", "marked"
]
Steps = Literal["four", "eight_clear", "eight", "forward"]
Axes = Literal["row_column", "x_y"]
Length = Literal["edges", "nodes"]
Values = Literal["plain", "from_0", "from_1", "indices", "tour", "board"]
Sentinel = Literal["none", "empty", "blank", "unchanged"]

OF_SOME_KINDS = {"blank", "moves", "goal", "values"}
OF_SOME_KINDS |= {"marks", "axes", "steps", "diagonal", "path", "trail", "length"}
_LISTS = ("assume", "unsolvable_raises", "several_raises")
_TEXTS = ("part", "blank", "trail", "marks")


@dataclass(frozen=True)
class Conventions:
    """Each field is a flag of `kenzan check`. None stands for one that is unknown or unused."""

    __pydantic_config__ = ConfigDict(extra="forbid")

    takes: str | None = None  # the forms of the puzzle, with commas between
    blank: str | None = None  # what stands for an empty cell in those forms
    marks: str | None = None  # of a grid as text: wall and floor, and then start and goal
    axes: Axes | None = None
    steps: Steps | None = None
    diagonal: float | None = None  # the cost of a diagonal step
    assume: str | None = None  # what it may take for granted, with commas between
    returns: Returns | None = None
    answer: Place | None = None
    part: str | None = None  # of the answer: a position, a key or a line's label
    moves: Moves | None = None
    goal: str | None = None
    path: PathForm | None = None
    trail: str | None = None  # what marks the cells of a `marked` path
    length: Length | None = None  # what the cost of a path counts
    values: Values | None = None
    unsolvable_as: Sentinel | None = None
    unsolvable_text: str | None = None
    unsolvable_raises: str | None = None  # exceptions' names, with commas between
    unsolvable_exit: int | None = None
    several_raises: str | None = None

    @classmethod
    def read(cls, settings: dict[str, Any]) -> Conventions:
        spelt = {key: _as_flag(key, value) for key, value in settings.items()}
        conventions = validated(cls, spelt)
        for name in conventions.assumptions.difference(get_args(Assumption)):
            raise InputError(f"--assume: {unknown('assumption', name, get_args(Assumption))}")
        if conventions.marks is not None and len(conventions.marks) not in (2, 4):
            raise InputError("--marks names the wall, floor, start and goal, as in '#.SG' or '10'")
        if conventions.diagonal is not None and not 0 < conventions.diagonal < 1000:
            raise InputError("--diagonal is the cost of a diagonal step, such as 1 or 1.414214")
        try:
            re.compile(conventions.unsolvable_text or "")
        except re.error as error:
            raise InputError(f"--unsolvable-text {brief(error.pattern)}: {error}") from None
        return conventions

    @property
    def forms(self) -> tuple[str, ...]:
        return _names(self.takes)

    @property
    def assumptions(self) -> set[str]:
        return set(_names(self.assume))

    @property
    def is_numeric(self) -> bool:
        """Whether the answer is a number that speaks of the best solution's cost."""
        return self.returns in ("cost", "bound")

    def assuming(self, name: Assumption) -> Conventions:
        return replace(self, assume=",".join(sorted({name, *self.assumptions})))

    def variations(self, choices: Mapping[str, Sequence[Any]]) -> Iterator[Conventions]:
        """These conventions with each mix of the choices that they leave open."""
        free = {name: options for name, options in choices.items() if getattr(self, name) is None}
        for chosen in product(*free.values()):
            yield replace(self, **dict(zip(free, chosen, strict=True)))

    def to_data(self) -> dict[str, Any]:
        known = ((each.name, getattr(self, each.name)) for each in fields(self))
        return {name: value for name, value in known if value is not None}

    def flags(self) -> list[str]:
        pairs = ((f"--{name.replace('_', '-')}", str(v)) for name, v in self.to_data().items())
        return [word for pair in pairs for word in pair]


def exception_names(text: str | None) -> set[str]:
    return {name.rpartition(".")[2] for name in _names(text)}


def _as_flag(key: str, value: Any) -> Any:
    """From Python, a convention may also be a list, a class, a number or a board."""
    if key in _LISTS and isinstance(value, type | list | tuple | set):
        listed = [value] if isinstance(value, type) else value
        return ",".join(getattr(each, "__name__", str(each)) for each in listed) or None
    if key == "goal" and isinstance(value, list | tuple):
        rows = (row if isinstance(row, list | tuple) else [row] for row in value)
        return "/".join(" ".join(map(str, row)) for row in rows)
    return str(value) if key in _TEXTS and isinstance(value, int) else value


def _names(text: str | None) -> tuple[str, ...]:
    return tuple((text or "").replace(",", " ").split())
