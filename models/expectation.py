"""A puzzle's known answer, which every solver's answer is held against."""

from __future__ import annotations

from decimal import Decimal
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PlainSerializer

from .errors import validated
from .fields import Whole


def _as_number(cost: Decimal) -> int | float | str:
    """The cost for a file: as a number, unless that would lose digits."""
    if cost == int(cost):
        return int(cost)
    return float(cost) if Decimal(str(float(cost))) == cost else str(cost)


class Expectation(BaseModel):
    """How many solutions there are, what the best one costs, and one of them; any may be absent."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    count: Annotated[Whole, Field(ge=0)] | None = None
    cost: Annotated[Decimal, Field(max_digits=60), PlainSerializer(_as_number)] | None = None
    solution: Any = None


# Validating it apart lets a misspelt key get a suggestion.
ExpectationField = Annotated[Expectation, BeforeValidator(lambda v: validated(Expectation, v))]
