"""Mazes drawn in characters: `#` for a wall, `.` or a space for floor, `S` and `G`."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator, Sequence
from itertools import dropwhile, groupby

from ...errors import InputError, brief
from ...maze import Maze
from ..hints import Hints
from ..sources import Evidence, Source
from ..text import narrowed
from .graphs import known_ends

_AS_USUAL = str.maketrans("sgeXx\u2588\u25a0\u00b7,;\t", "SGE####.   ", '"')
_STRAY = re.compile(r"[^#.SG ]")

_Line = tuple[int, str]


def recognise(source: Source) -> Evidence:
    rows = [row for _, row in _from_first_row(list(enumerate(source.head, 1))) if row]
    drawn = "".join(filter(_is_row, rows))
    has_signs = "S" in drawn or ("#" in drawn and any("#" in line[1:] for line in source.head))
    is_drawn = has_signs and 2 * sum(map(_is_row, rows)) > len(rows)
    return Evidence.MARKED if is_drawn and not re.search("[1-9]", drawn) else Evidence.NONE


def read(source: Source) -> Iterator[Maze | InputError]:
    lines = _from_first_row(source.all_lines())
    drawings = [list(rows) for has, rows in groupby(lines, lambda line: bool(line[1])) if has]
    if sum(row.count("S") for _, row in lines if _is_row(row)) < 2:
        drawings = [[line for drawing in drawings for line in drawing]]
    for drawing in drawings:
        if rows := list(dropwhile(lambda line: not _is_row(line[1]), drawing)):
            try:
                yield _maze(rows, source)
            except InputError as error:
                yield InputError(error.cause, place=error.place or source.place(rows[0][0]))


def write(mazes: Sequence[Maze]) -> str:
    if any(maze.grid is None for maze in mazes):
        raise InputError("it holds only mazes that are drawn on a grid")
    return "\n".join(map(_marked, mazes))


def with_ends(maze: Maze, hints: Hints) -> Maze:
    """The maze, drawn or not, with the start, goal and direction that the hints give."""
    keys = hints.overrides | known_ends(hints.overrides, maze.graph.numbers)
    return maze.replace(**keys, grid=maze.grid and _unmarked(maze.grid, hints))


def _unmarked(grid: str, hints: Hints) -> str:
    for key, mark in (("start", "S"), ("goal", "G")):
        grid = grid.replace(mark, ".") if key in hints.overrides else grid
    return grid


def _marked(maze: Maze) -> str:
    rows = [list(row) for row in (maze.grid or "").split()]
    for node in (*maze.goal_nodes, maze.start_node):
        row, column = map(int, maze.graph.names[node][1:].split("c"))
        rows[row - 1][column - 1] = "S" if node == maze.start_node else "G"
    return "".join("".join(row) + "\n" for row in rows)


def _from_first_row(lines: list[_Line]) -> list[_Line]:
    usual = ((number, narrowed(line).translate(_AS_USUAL).rstrip()) for number, line in lines)
    return list(dropwhile(lambda line: not _is_row(line[1]), usual))


def _is_row(row: str) -> bool:
    """Sound or not: a row with a slip in it must not pass for a title."""
    signs, strays = len(row) - row.count(" "), len(_STRAY.findall(row.replace("E", "")))
    return signs > 0 and 3 * strays <= signs and not re.match(r"\s*# [^#.SGE ]", row)


def _maze(lines: list[_Line], source: Source) -> Maze:
    lines = [line for line in lines if _is_row(line[1]) or not line[1].startswith("# ")]
    rows = textwrap.dedent("\n".join(row for _, row in lines)).split("\n")
    has_gaps = any(" " in row for row in rows)
    if has_gaps and not any(row[1::2].strip() for row in rows) and len(rows[0]) > 3:
        rows = [row[::2] for row in rows]  # The gaps only part the cells.
    if not any("G" in row for row in rows):
        rows = [row.replace("E", "G") for row in rows]
    if any(" " in row for row in rows):
        width = max(map(len, rows))
        if width * len(rows) > 1000 * sum(map(len, rows)):
            raise InputError("the rows are of very different lengths")
        rows = [row.ljust(width).replace(" ", ".") for row in rows]
    for (number, _), row in zip(lines, rows, strict=True):
        if stray := _STRAY.search(row):
            cause = f"a maze is drawn with '#', '.', 'S' and 'G', not {brief(stray[0])}"
            raise InputError(cause, place=source.place(number))
        if len(row) != len(rows[0]):
            cause = f"this row has {len(row)} cells, but the first has {len(rows[0])}"
            raise InputError(cause, place=source.place(number))
    grid, hints = _unmarked("\n".join(rows), source.hints), source.hints
    return Maze(grid=grid, name=str(source.place(lines[0][0])), **hints.overrides)
