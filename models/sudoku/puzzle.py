"""The sudoku schema."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    PlainValidator,
    WithJsonSchema,
    field_serializer,
    model_validator,
)

from ..declared.variables import Extent, VariableField, extents_of, plainly
from ..errors import InputError, brief, validated
from ..fields import Text, Whole
from ..problem import Task
from ..puzzle import Puzzle
from . import grids
from .grids import Cells, Givens, RowColumn

Size = Annotated[Whole, Field(ge=grids.SMALLEST, le=grids.LARGEST)]
Side = Annotated[Whole, Field(ge=1, le=grids.LARGEST)]
_TEXT_OR_ROWS = WithJsonSchema({"type": ["string", "array", "integer"]})
# `Sudoku._fill_in` reads the grid, since what its 0 means depends on another key.
Grid = Annotated[Givens, PlainValidator(lambda rows: rows), _TEXT_OR_ROWS]
Box = Annotated[
    tuple[Side, Side], WithJsonSchema({"anyOf": [{"type": "array"}, {"const": "none"}]})
]
_ANY_DIGIT = range(grids.LARGEST + 1)
Regions = Annotated[str, PlainValidator(grids.read_regions), _TEXT_OR_ROWS]


class Digits(BaseModel):
    """The lowest and the highest digit."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    min: Annotated[Whole, Field(ge=0, le=grids.LARGEST)]
    max: Annotated[Whole, Field(ge=0, le=grids.LARGEST)]


class Sudoku(Puzzle):
    """A grid of givens, in which a blank is 0, or None where 0 is a digit.

    After validation `grid`, `size` and `box` are all set, and `digits` only if they are unusual.
    A grid with no boxes has its rows for boxes.
    """

    kind: Literal["sudoku"] = "sudoku"  # pyright: ignore[reportIncompatibleVariableOverride]
    grid: Grid = ()
    size: Size = 0
    box: Box = (0, 0)
    regions: Regions | None = None
    digits: Digits | None = None
    variables: dict[Text, VariableField] = Field(default_factory=dict)

    usual_task: ClassVar[Task] = "unique"

    @classmethod
    def from_cells(cls, cells: Sequence[int], **keys: Any) -> Self:
        return cls(grid=grids.as_rows([int(digit) for digit in cells]), **keys)

    @cached_property
    def cells(self) -> Cells:
        """The givens, row by row, with 0 for a blank. `givens` suits any digits."""
        if self.blank is None:
            raise InputError("0 is a digit of this sudoku, so it cannot stand for a blank")
        return tuple([digit or 0 for row in self.grid for digit in row])

    @property
    def digit_range(self) -> range:
        low, high = (self.digits.min, self.digits.max) if self.digits else (1, self.size)
        return range(low, high + 1)

    @property
    def blank(self) -> int | None:
        return None if 0 in self.digit_range else 0

    @property
    def has_boxes(self) -> bool:
        """Whether it has boxes or regions that are more than its rows or columns again."""
        return self.regions is not None or 1 not in self.box

    @property
    def extensions(self) -> tuple[str, ...]:
        return tuple([key for key in ("digits", "variables") if getattr(self, key)])

    @cached_property
    def extents(self) -> dict[str, Extent]:
        """Each variable's range and shape, as numbers."""
        return extents_of(self.variables, plainly({"size": self.size}, self.declared.definitions))

    @property
    def answer(self) -> dict[str, Extent]:
        """The variables that a solution gives under `values`."""
        return {name: each for name, each in self.extents.items() if self.variables[name].answer}

    @cached_property
    def houses(self) -> tuple[Cells, ...]:
        """The rows, the columns, then the boxes or regions."""
        if self.regions is None:
            return grids.lines(self.size) + grids.boxes(*self.box)
        return grids.lines(self.size) + grids.regions(self.regions, self.size)

    @property
    def givens(self) -> dict[RowColumn, int]:
        blanks = (None, self.blank)
        return {
            RowColumn(r, c): digit or 0
            for r, row in enumerate(self.grid)
            for c, digit in enumerate(row)
            if digit not in blanks
        }

    @property
    def named_houses(self) -> dict[str, list[RowColumn]]:
        """The houses by their names, such as "row 1"."""
        return {
            self.house_name(index): [RowColumn(*divmod(cell, self.size)) for cell in house]
            for index, house in enumerate(self.houses)
        }

    @property
    def is_classic(self) -> bool:
        return self.box == (3, 3) and self.regions is None and not (self.rules or self.extensions)

    def house_name(self, index: int) -> str:
        group, number = divmod(index, self.size)
        if group == 2 and self.regions:
            return f"region {self.regions[self.houses[index][0]]}"
        return f"{('row', 'column', 'box')[group]} {number + 1}"

    def check(self) -> None:
        if len(self.grid) != self.size:
            raise InputError(f"the grid is {len(self.grid)}x{len(self.grid)}", ("size",))
        if self.box[0] * self.box[1] != self.size:
            raise InputError(f"a box must have {self.size} cells", ("box",))
        if (count := len(self.digit_range)) < self.size:
            cause = f"a row of {self.size} needs at least {self.size} digits, not {count}"
            raise InputError(cause, ("digits",))
        for name in self.extents if self.variables else ():
            if grids.is_cell_name(name):
                raise InputError(f"the name {name!r} is taken; choose another", ("variables", name))
        try:
            _ = self.houses
        except InputError as error:
            raise error.under("regions") from None

    def names_to_draw(self) -> list[str]:
        return ["grid", "size", "cell", "row", "col", "box", *self.variables]

    def summary(self) -> str:
        givens = self.size**2 - sum(row.count(self.blank) for row in self.grid)
        digits = f", digits {self.digits.min} to {self.digits.max}" if self.digits else ""
        return f"{self.size}x{self.size}{digits}, {givens} givens"

    def to_data(self) -> dict[str, Any]:
        data = super().to_data()
        del data["size"]
        if self.box == grids.default_box(self.size):
            del data["box"]
        return data

    def replace(self, **changes: Any) -> Self:
        if "digits" in changes:
            changes = {"grid": self._as_text(self.grid)} | changes  # so that blanks stay blank
        if "grid" in changes and len(grids.read_grid(changes["grid"], _ANY_DIGIT)) != self.size:
            changes = {"size": None, "box": None} | changes
        return super().replace(**changes)

    @field_serializer("grid")
    def _as_text(self, rows: Givens) -> str:
        return "".join([grids.as_line(row, self.blank) for row in rows])

    @model_validator(mode="before")
    @classmethod
    def _fill_in(cls, data: Any) -> Any:
        """Work out whichever of grid, size and box was left out."""
        if not isinstance(data, dict):
            return data
        data = {key: value for key, value in data.items() if value is not None}
        digits = _read_digits(data["digits"]) if "digits" in data else None
        if "grid" in data:
            data["grid"] = _read_grid(data["grid"], digits)
            size = len(data["grid"])
        elif "size" in data:
            size = validated(Size, data["size"], "size")
            data["grid"] = ((None if digits and 0 in digits else 0,) * size,) * size
        elif data.keys() <= cls.model_fields.keys():
            raise InputError("a sudoku needs a 'grid' or a 'size'")
        else:
            return data  # so that the misspelt key is what gets reported
        if digits == range(1, size + 1):
            del data["digits"]
        if isinstance(box := data.get("box"), str):
            if box.lower() != "none":
                raise InputError(f"should be [rows, columns] or none, not {brief(box)}", ("box",))
            data["box"] = (1, size)
        return {"size": size, "box": grids.default_box(size)} | data


def _read_digits(value: object) -> range:
    if not isinstance(value, dict | Digits):
        raise InputError(f"should be like {{min: 0, max: 8}}, not {brief(value)}", ("digits",))
    ends = validated(Digits, value, "digits")
    if ends.min > ends.max:
        raise InputError("min is above max", ("digits",))
    return range(ends.min, ends.max + 1)


def _read_grid(value: object, digits: range | None) -> Givens:
    try:
        return grids.read_grid(value, digits)
    except InputError as error:
        raise error.under("grid") from None
    except ValueError as error:
        raise InputError(str(error), ("grid",)) from None
