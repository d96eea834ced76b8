"""The pieces of an f-puzzles file."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from ....fields import Text

CellName = Annotated[str, Field(pattern=r"^[Rr]\d{1,2}[Cc]\d{1,2}$")]


class Square(BaseModel):
    """One cell. A `value` that is not `given` is a player's progress."""

    model_config = ConfigDict(defer_build=True, extra="allow")

    value: Annotated[int | None, BeforeValidator(lambda value: value or None)] = None
    given: bool | None = None
    region: int | None = None
    parity: Literal["Even", "Odd"] | None = None
    allowed: list[int] | None = Field(None, alias="givenPencilMarks")


class Item(BaseModel):
    """One entry in the list of a constraint."""

    model_config = ConfigDict(defer_build=True, extra="allow")

    cell: CellName | None = None
    cells: list[CellName] = []
    lines: list[list[CellName]] = []
    copied: list[CellName] = Field([], alias="cloneCells")
    value: Text | None = None
    direction: Any = None
    values: list[Any] = []


class OwnKeys(BaseModel):
    """Under `kenzan`, the keys of a puzzle file that hold the rules which no constraint carries."""

    model_config = ConfigDict(defer_build=True, extra="forbid")

    version: Literal[1]
    rules: list[Any] = []
    define: dict[str, Any] = {}
    data: dict[str, Any] = {}
    variables: dict[str, Any] = {}
    draw: list[Any] = []
