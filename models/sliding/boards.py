"""Reads a board from the ways that people write one."""

from __future__ import annotations

import re
from typing import Annotated, Literal, get_args

from pydantic import PlainSerializer, PlainValidator, WithJsonSchema

from ..errors import InputError, brief, unknown

BLANK = 0
ANY = -1  # in a goal, where it is written "?"
LARGEST_TILE = 10**9

Rows = tuple[tuple[int, ...], ...]
NamedGoal = Literal["standard", "blank_first", "snail"]

_BLANK_MARKS = ("_", "-", "x", "X", ".", "*")


def read_board(value: object, *, is_goal: bool = False) -> Rows:
    """Rows of tiles with one blank, from a list of rows or from text such as "1 2/3 0"."""
    if isinstance(value, str):
        rows = _split(value)
    elif isinstance(value, list | tuple):
        rows = [_cells(row, index) for index, row in enumerate(value)]
    else:
        raise InputError(f'should be a list of rows or text such as "1 2/3 0", not {brief(value)}')
    if not rows or not rows[0]:
        raise InputError("has no cells")
    for index, row in enumerate(rows):
        if len(row) != len(rows[0]):
            cause = f"row {index + 1} has {len(row)} cells, but row 1 has {len(rows[0])}"
            raise InputError(cause, () if isinstance(value, str) else (index,))
    try:
        tiles = [
            [ANY if is_goal and cell == "?" else _tile(cell, r, c) for c, cell in enumerate(row)]
            for r, row in enumerate(rows)
        ]
    except InputError as error:
        raise (InputError(error.cause) if isinstance(value, str) else error) from None
    is_open = any(ANY in row for row in tiles)  # then it need not place the blank
    return tuple(map(tuple, tiles)) if is_open else _with_one_blank(tiles)


def read_goal(value: object) -> NamedGoal | Rows:
    for name in get_args(NamedGoal):
        if value == name:
            return name
    if isinstance(value, tuple):  # as `replace` passes it back
        value = [list(map(written, row)) if isinstance(row, tuple) else row for row in value]
    if isinstance(value, str) and re.fullmatch(r"[A-Za-z][A-Za-z_ -]+", value):
        raise InputError(unknown("goal", value, get_args(NamedGoal)))
    return read_board(value, is_goal=True)


def spiral(height: int, width: int) -> list[int]:
    """The cells clockwise from the top left corner inwards, as the tiles lie in a snail goal."""
    cells: list[int] = []
    cell, step, turned = -1, 1, width
    along, across = width, height - 1
    while along:
        for _ in range(along):
            cells.append(cell := cell + step)
        step, turned = turned, -step
        along, across = across, along - 1
    return cells


def _split(text: str) -> list[list[object]]:
    rows = [row.replace(",", " ").split() for row in re.split(r"[/\n]", text) if row.strip()]
    # "867/254/301". A single column never looks like this, because its blank is one character.
    if len(rows) > 1 and all(len(row) == 1 and len(row[0]) > 1 for row in rows):
        return [list(row[0]) for row in rows]
    return [list(row) for row in rows]


def _cells(row: object, index: int) -> list[object]:
    if isinstance(row, str):
        return list(row.replace(",", " ").split())
    if isinstance(row, list | tuple):
        return list(row)
    raise InputError(f"should be a row of tiles, such as [1, 2, 3], not {brief(row)}", (index,))


def _tile(cell: object, row: int, column: int) -> int:
    if cell in _BLANK_MARKS:
        return BLANK
    if isinstance(cell, str) and re.fullmatch(r"[0-9]{1,10}", cell):
        cell = int(cell)
    if isinstance(cell, int) and not isinstance(cell, bool) and 0 <= cell <= LARGEST_TILE:
        return cell
    cause = f"a tile is a number from 1 to {LARGEST_TILE:,} and the blank is 0, not {brief(cell)}"
    raise InputError(cause, (row, column))


def _with_one_blank(rows: list[list[int]]) -> Rows:
    tiles = [tile for row in rows for tile in row]
    # Mathematicians write the blank of an m x n board as mn.
    blank = len(tiles) if BLANK not in tiles and max(tiles) == len(tiles) else BLANK
    if (blanks := tiles.count(blank)) != 1:
        raise InputError(f"needs exactly one blank, written 0, but has {blanks or 'none'}")
    return tuple(tuple(BLANK if tile == blank else tile for tile in row) for row in rows)


def written(tile: int) -> int | str:
    return "?" if tile == ANY else tile


def _to_data(value: NamedGoal | Rows) -> object:
    return value if isinstance(value, str) else [list(map(written, row)) for row in value]


_ROW_SCHEMA = {"type": ["array", "string"], "items": {"type": ["integer", "string"]}}
_SCHEMA = {"type": ["array", "string"], "items": _ROW_SCHEMA}

BoardField = Annotated[
    Rows, PlainValidator(read_board), PlainSerializer(_to_data), WithJsonSchema(_SCHEMA)
]
GoalField = Annotated[
    NamedGoal | Rows,
    PlainValidator(read_goal),
    PlainSerializer(_to_data),
    WithJsonSchema(_SCHEMA | {"examples": list(get_args(NamedGoal))}),
]
