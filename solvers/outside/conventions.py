"""How an outside solver takes a puzzle and words its answer."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from itertools import product
from typing import Any, Literal

from pydantic import ConfigDict

from ...models.errors import InputError, brief, validated

Place = Literal["returned", "argument", "printed"]
Moves = Literal["blank", "tile", "tiles", "cells", "indices", "offsets", "boards"]
Goal = Literal["standard", "blank_first"]
PathForm = Literal["nodes", "no_start", "no_goal", "inner", "reversed", "arcs", "edges", "moves"]
Sentinel = Literal["none", "empty", "blank", "unchanged"]


@dataclass(frozen=True)
class Conventions:
    """Each field is a flag of `kenzan check`. None stands for one that is unknown or unused."""

    __pydantic_config__ = ConfigDict(extra="forbid")

    takes: str | None = None  # the forms of the puzzle, with commas between
    answer: Place | None = None
    part: str | None = None  # of the answer: a position, a key or a line's label
    moves: Moves | None = None
    goal: Goal | None = None
    path: PathForm | None = None
    unsolvable_as: Sentinel | None = None
    unsolvable_text: str | None = None
    unsolvable_raises: str | None = None  # exceptions' names, with commas between
    unsolvable_exit: int | None = None

    @classmethod
    def read(cls, settings: dict[str, Any]) -> Conventions:
        if isinstance(raises := settings.get("unsolvable_raises"), type | list | tuple):
            listed = [raises] if isinstance(raises, type) else raises
            names = ",".join(getattr(each, "__name__", str(each)) for each in listed)
            settings = settings | {"unsolvable_raises": names or None}
        if isinstance(settings.get("part"), int):
            settings = settings | {"part": str(settings["part"])}
        conventions = validated(cls, settings)
        try:
            re.compile(conventions.unsolvable_text or "")
        except re.error as error:
            raise InputError(f"--unsolvable-text {brief(error.pattern)}: {error}") from None
        return conventions

    @property
    def forms(self) -> tuple[str, ...]:
        return _names(self.takes)

    @property
    def exceptions(self) -> set[str]:
        return {name.rpartition(".")[2] for name in _names(self.unsolvable_raises)}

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


def _names(text: str | None) -> tuple[str, ...]:
    return tuple((text or "").replace(",", " ").split())
