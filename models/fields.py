"""Field types that the puzzle schemas share."""

from decimal import Decimal
from typing import Annotated

from pydantic import BeforeValidator, WithJsonSchema

from .errors import brief


def as_text(value: object) -> str:
    """A name as it was typed. Readers make a number only of text that prints back the same."""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, str | int | float | Decimal):
        return str(value)
    raise ValueError(f"should be a name or a number, not {brief(value)}")


def _not_boolean(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError(f"should be a whole number, not {as_text(value)}")
    return value


Text = Annotated[str, BeforeValidator(as_text), WithJsonSchema({"type": ["string", "number"]})]
Whole = Annotated[int, BeforeValidator(_not_boolean)]
