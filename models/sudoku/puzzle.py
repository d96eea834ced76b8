"""The sudoku schema."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, PlainSerializer, PlainValidator, WithJsonSchema, model_validator

from ..errors import InputError, validated
from ..fields import Whole
from ..problem import Task
from ..puzzle import Puzzle
from . import grids
from .grids import Cells, RowColumn, Rows

Size = Annotated[Whole, Field(ge=grids.SMALLEST, le=grids.LARGEST)]
Side = Annotated[Whole, Field(ge=1, le=grids.LARGEST)]
_TEXT_OR_ROWS = WithJsonSchema({"type": ["string", "array", "integer"]})
Grid = Annotated[
    Rows,
    PlainValidator(grids.read_grid),
    PlainSerializer(lambda rows: "".join(map(grids.as_line, rows))),
    _TEXT_OR_ROWS,
]
Regions = Annotated[str, PlainValidator(grids.read_regions), _TEXT_OR_ROWS]


class Sudoku(Puzzle):
    """A grid of givens, 0 for a blank. After validation `grid`, `size` and `box` are all set."""

    kind: Literal["sudoku"] = "sudoku"  # pyright: ignore[reportIncompatibleVariableOverride]
    grid: Grid = ()
    size: Size = 0
    box: tuple[Side, Side] = (0, 0)
    regions: Regions | None = None

    usual_task: ClassVar[Task] = "unique"

    @classmethod
    def from_cells(cls, cells: Sequence[int], **keys: Any) -> Self:
        return cls(grid=grids.as_rows([int(digit) for digit in cells]), **keys)

    @cached_property
    def cells(self) -> Cells:
        """The givens, row by row."""
        return tuple([digit for row in self.grid for digit in row])

    @cached_property
    def houses(self) -> tuple[Cells, ...]:
        """The rows, the columns, then the boxes or regions."""
        if self.regions is None:
            return grids.lines(self.size) + grids.boxes(*self.box)
        return grids.lines(self.size) + grids.regions(self.regions, self.size)

    @property
    def givens(self) -> dict[RowColumn, int]:
        cells = enumerate(self.cells)
        return {RowColumn(*divmod(cell, self.size)): digit for cell, digit in cells if digit}

    @property
    def named_houses(self) -> dict[str, list[RowColumn]]:
        """The houses by their names, such as "row 1"."""
        return {
            self.house_name(index): [RowColumn(*divmod(cell, self.size)) for cell in house]
            for index, house in enumerate(self.houses)
        }

    @property
    def is_classic(self) -> bool:
        return self.box == (3, 3) and self.regions is None and not self.rules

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
        try:
            _ = self.houses
        except InputError as error:
            raise error.under("regions") from None

    def summary(self) -> str:
        return f"{self.size}x{self.size}, {len(self.cells) - self.cells.count(0)} givens"

    def to_data(self) -> dict[str, Any]:
        data = super().to_data()
        del data["size"]
        if self.box == grids.default_box(self.size):
            del data["box"]
        return data

    def replace(self, **changes: Any) -> Self:
        if "grid" in changes and len(grids.read_grid(changes["grid"])) != self.size:
            changes = {"size": None, "box": None} | changes
        return super().replace(**changes)

    @model_validator(mode="before")
    @classmethod
    def _fill_in(cls, data: Any) -> Any:
        """Work out whichever of grid, size and box was left out."""
        if not isinstance(data, dict):
            return data
        data = {key: value for key, value in data.items() if value is not None}
        if "grid" in data:
            data["grid"] = validated(Grid, data["grid"], "grid")
            size = len(data["grid"])
        elif "size" in data:
            size = validated(Size, data["size"], "size")
            data["grid"] = ((0,) * size,) * size
        elif data.keys() <= cls.model_fields.keys():
            raise InputError("a sudoku needs a 'grid' or a 'size'")
        else:
            return data  # so that the misspelt key is what gets reported
        return {"size": size, "box": grids.default_box(size)} | data
