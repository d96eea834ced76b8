"""The generators that a study can name. A generator's fields are its parameters.

A kind's `generators` module lists its own by name, as `GENERATORS`.
"""

from __future__ import annotations

import re
from random import Random
from typing import Annotated, Any, Protocol

from pydantic import BeforeValidator, ConfigDict, Field, with_config

from ...models.errors import InputError, brief, unknown, validated
from ...models.kind import parts
from ...models.puzzle import Puzzle

PATIENCE_SECONDS = 600


def _shape(size: object) -> tuple[int, int]:
    if not (written := re.fullmatch(r"([0-9]{1,7})(?:x([0-9]{1,7}))?", str(size))):
        raise ValueError(f"should be a side such as 4, or a shape such as 3x4, not {brief(size)}")
    return int(written[1]), int(written[2] or written[1])


Shape = Annotated[tuple[int, int], BeforeValidator(_shape)]
Probability = Annotated[float, Field(ge=0, le=1)]
strict = with_config(ConfigDict(extra="forbid"))


class Generator(Protocol):
    def make(self, rng: Random, rules: list[Any]) -> Puzzle: ...


def generator(name: str, parameters: dict[str, Any]) -> Generator:
    kinds = parts("compare", "generators").values()
    known = {name: each for own in kinds for name, each in own.GENERATORS.items()}
    if name not in known:
        raise InputError(unknown("generator", name, known), ("generate",))
    return validated(known[name], parameters, "parameters")
