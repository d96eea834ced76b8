"""The shapes of value that built-in sudoku rules take.

Each reader checks what the user wrote and returns the names that the rule's declaration may use.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from ...errors import InputError, brief, unknown, validated
from ...fields import Whole
from .. import grids
from ..puzzle import Sudoku

Arguments = dict[str, Any]
_LARGEST_CLUE = 10**6


class Cell(int):
    """A cell's index. A declaration sees the cell's digit in its place."""


def _nothing(value: Any, puzzle: Sudoku) -> Arguments:
    if value is not None and value is not True:
        raise InputError("takes no value; write its name alone")
    return {}


def _cells(value: Any, puzzle: Sudoku) -> Arguments:
    return {"cells": _cell_list(value, puzzle)}


def _cells_with_places(value: Any, puzzle: Sudoku) -> Arguments:
    cells = _cell_list(value, puzzle)
    return {
        "cells": cells,
        "places": tuple((cell // puzzle.size + 1, cell % puzzle.size + 1) for cell in cells),
    }


def _cells_with_borders(value: Any, puzzle: Sudoku) -> Arguments:
    cells = _cell_list(value, puzzle)
    touching = grids.offset_pairs(puzzle.size, 0, 1) + grids.offset_pairs(puzzle.size, 1, 0)
    crossings = (pair for a, b in touching for pair in ((a, b), (b, a)))
    borders = tuple((Cell(a), Cell(b)) for a, b in crossings if a in cells and b not in cells)
    return {"cells": cells, "borders": borders}


def _cells_by_box(value: Any, puzzle: Sudoku) -> Arguments:
    box_of = {cell: box for box in puzzle.houses[2 * puzzle.size :] for cell in box}
    cells = _cell_list(value, puzzle)
    return {"cells": cells, "stretches": tuple(tuple(run) for _, run in groupby(cells, box_of.get))}


def _two_cells(value: Any, puzzle: Sudoku) -> Arguments:
    cells = _cell_list(value, puzzle)
    if len(cells) != 2 or cells[0] == cells[1]:
        raise InputError("takes two different cells")
    return {"cells": cells, "a": cells[0], "b": cells[1]}


def _cells_and_sum(value: Any, puzzle: Sudoku) -> Arguments:
    keys = _mapping(value, "cells", "sum")
    return {"cells": _cell_list(keys["cells"], puzzle, "cells"), "total": _clue(keys, "sum")}


def _cells_and_optional_sum(value: Any, puzzle: Sudoku) -> Arguments:
    keys = _mapping(value, "cells", optional="sum")
    total = None if keys.get("sum") is None else _clue(keys, "sum")
    return {
        "cells": _cell_list(keys["cells"], puzzle, "cells"),
        "total": total,
        "has_total": total is not None,
    }


def _outside_clue(value: Any, puzzle: Sudoku) -> Arguments:
    keys = _mapping(value, "line", "clue", optional="from_end")
    match = re.fullmatch(r"([rc])(\d\d?)", str(keys["line"]).lower())
    if not match or not 1 <= int(match[2]) <= puzzle.size:
        cause = f"expected a row or column of the grid, such as r3 or c2, not {brief(keys['line'])}"
        raise InputError(cause, ("line",))
    line = puzzle.houses["rc".index(match[1]) * puzzle.size + int(match[2]) - 1]
    step = -1 if validated(bool, keys.get("from_end", False), "from_end") else 1
    return {
        "line": tuple(map(Cell, line[::step])),
        "clue": _clue(keys, "clue"),
        "has_every_digit": len(puzzle.digit_range) == puzzle.size,
    }


def _cells_and_digits(value: Any, puzzle: Sudoku) -> Arguments:
    keys = _mapping(value, "cells", "digits")
    digits = validated(tuple[Whole, ...], keys["digits"], "digits")
    if not set(digits) <= set(known := puzzle.digit_range):
        raise InputError(f"digits run from {known[0]} to {known[-1]}", ("digits",))
    return {"cells": _cell_list(keys["cells"], puzzle, "cells"), "digits": digits}


def _cells_and_copy(value: Any, puzzle: Sudoku) -> Arguments:
    keys = _mapping(value, "cells", "copy")
    cells, copy = (_cell_list(keys[key], puzzle, key) for key in ("cells", "copy"))
    if len(cells) != len(copy):
        raise InputError(f"needs {len(cells)} cells, as many as it copies", ("copy",))
    return {"cells": cells, "copy": copy}


def _unmarked_by(*marks: str) -> Callable[[Any, Sudoku], Arguments]:
    def read(value: Any, puzzle: Sudoku) -> Arguments:
        _nothing(value, puzzle)
        marked = [rule.value for rule in puzzle.rules if rule.name in marks]
        exempt = {frozenset(_cell_list(pair, puzzle)) for pair in marked}
        touching = grids.offset_pairs(puzzle.size, 0, 1) + grids.offset_pairs(puzzle.size, 1, 0)
        plain = (pair for pair in touching if frozenset(pair) not in exempt)
        return {"unmarked": tuple((Cell(a), Cell(b)) for a, b in plain)}

    return read


@dataclass(frozen=True)
class Shape:
    """How the manual describes a value and the same rule's call, and how the value is read."""

    takes: str
    called: str
    read: Callable[[Any, Sudoku], Arguments]


SHAPES = {
    "nothing": Shape("nothing", "", _nothing),
    "cells": Shape("cells", "cells", _cells),
    "cells with places": Shape("cells", "cells", _cells_with_places),
    "cells with borders": Shape("cells", "cells", _cells_with_borders),
    "cells by box": Shape("cells", "cells", _cells_by_box),
    "two cells": Shape("two cells", "a, b", _two_cells),
    "cells and sum": Shape("cells, sum", "cells, sum", _cells_and_sum),
    "cells and optional sum": Shape("cells, sum (optional)", "cells, sum", _cells_and_optional_sum),
    "outside clue": Shape("line, clue, from_end (optional)", "line, clue", _outside_clue),
    "cells and digits": Shape("cells, digits", "cells, digits", _cells_and_digits),
    "cells and copy": Shape("cells, copy", "cells, copy", _cells_and_copy),
    "pairs with no dot": Shape("nothing", "", _unmarked_by("white_dot", "black_dot")),
    "pairs with no X or V": Shape("nothing", "", _unmarked_by("x_pair", "v_pair")),
}


def _cell_list(value: Any, puzzle: Sudoku, *path: str) -> tuple[Cell, ...]:
    names = value.replace(",", " ").split() if isinstance(value, str) else value
    if not isinstance(names, list) or not names:
        raise InputError(f"expected cells, such as [r1c1, r1c2], not {brief(value)}", path)
    if len(names) > puzzle.size**2:
        raise InputError("lists more cells than the grid has", path)
    cells: list[Cell] = []
    for index, name in enumerate(names):
        try:
            cells.append(Cell(grids.cell_index(name, puzzle.size)))
        except InputError as error:
            raise error.under(*path, index) from None
    return tuple(cells)


def _mapping(value: Any, *required: str, optional: str | None = None) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InputError(f"expected a mapping with {' and '.join(required)}, not {brief(value)}")
    known = [*required, optional] if optional else required
    for key in value:
        if key not in known:
            raise InputError(unknown("key", key, known), (key,))
    if missing := [key for key in required if key not in value]:
        raise InputError(f"needs {' and '.join(missing)}")
    return value


def _clue(keys: dict[str, Any], key: str) -> int:
    clue = validated(Whole, keys[key], key)
    if not 0 <= clue <= _LARGEST_CLUE:
        raise InputError(f"should be from 0 to {_LARGEST_CLUE:,}", (key,))
    return clue
