"""A maze drawn as text: `#` is a wall, `.` is open, `S` is the start and `G` a goal."""

from __future__ import annotations

import re
from array import array
from collections.abc import Iterator
from itertools import pairwise

from ..core.checkpoints import paced
from ..core.graph import Graph
from ..errors import InputError, brief

_STRAY = re.compile(r"[^#.SG\s]")
_NO_NODE = -1


def read_grid(value: object) -> str:
    """The rows, one a line. They may come as a list, or as text with white space between them."""
    if isinstance(value, list | tuple) and all(isinstance(row, str) for row in value):
        value = "\n".join(value)
    if not isinstance(value, str) or not (rows := value.split()):
        raise InputError(f"should be rows of '#', '.', 'S' and 'G', not {brief(value)}")
    if stray := _STRAY.search(value):
        cause = f"a grid is made of '#', '.', 'S' and 'G', not {brief(stray.group())}"
        raise InputError(cause, offset=stray.start())
    for number, row in enumerate(re.finditer(r"\S+", value), 1):
        if len(row.group()) != len(rows[0]):
            cause = f"row {number} has {len(row.group())} cells, but row 1 has {len(rows[0])}"
            raise InputError(cause, offset=row.start())
    if value.count("S") > 1:
        raise InputError("a grid has only one start 'S'", offset=value.rindex("S"))
    return "\n".join(rows) + "\n"


def cells(grid: str, marks: str = ".SG") -> Iterator[tuple[str, int, int]]:
    """The name, row and column of each cell with one of these marks. Names count from 1."""
    wanted = re.compile(f"[{marks}]")
    for row, line in enumerate(grid.split()):
        for found in wanted.finditer(line):
            yield f"r{row + 1}c{found.end()}", row, found.start()


def grid_graph(grid: str, directed: bool) -> Graph:
    """Open cells are nodes. Edges are numbered row by row, right before down."""
    rows = grid.split()
    # A further row and column of walls spare the loop below from looking for the border.
    nodes = [[_NO_NODE] * (len(rows[0]) + 1) for _ in range(len(rows) + 1)]
    names, tails, heads = [], array("i"), array("i")
    for name, row, column in paced(cells(grid)):
        nodes[row][column] = len(names)
        names.append(name)
    for line, below in pairwise(nodes):
        for node, right, down in paced(zip(line, line[1:], below, strict=False)):
            for neighbour in (right, down):
                if node != _NO_NODE and neighbour != _NO_NODE:
                    tails.append(node)
                    heads.append(neighbour)
    return Graph(names, tails, heads, [None] * len(tails), [1] * len(tails), directed=directed)
