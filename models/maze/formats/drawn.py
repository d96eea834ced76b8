"""Mazes drawn in characters: `#` for a wall, `.` or a space for floor, `S` and `G`."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import dropwhile, groupby, pairwise
from typing import Any

from ...errors import InputError, Place, brief
from ...files.hints import Hints
from ...files.sources import Fit, Source, warn
from ...files.text import narrowed
from ..puzzle import Maze
from .graphs import known_ends

_AS_USUAL = str.maketrans("sgeXx\u2588\u25a0\u00b7", "SGE####.", '"')
_DELIMITER = re.compile(r"[,;\t]")
_EMPTY_CELL = "\0"  # No text file has it.
_STRAY = re.compile(r"[^#.SG \0]")

_Line = tuple[int, str]


def recognise(source: Source) -> Fit:
    rows = [row for _, row in _from_first_row(list(enumerate(source.head, 1))) if row]
    drawn = "".join(filter(_is_row, rows))
    has_signs = "S" in drawn or ("#" in drawn and any("#" in line[1:] for line in source.head))
    is_drawn = has_signs and 2 * sum(map(_is_row, rows)) > len(rows)
    return Fit.MARKED if is_drawn and not re.search("[1-9]", drawn) else Fit.NONE


def read(source: Source) -> Iterator[Maze | InputError]:
    written = source.all_lines()
    lines = _from_first_row(written)
    drawings = [list(rows) for has, rows in groupby(lines, lambda line: bool(line[1])) if has]
    has_one_start = sum(row.count("S") for _, row in lines if _is_row(row)) < 2
    are_closed = all(_is_wall(a[-1][1]) and _is_wall(b[0][1]) for a, b in pairwise(drawings))
    if has_one_start and not are_closed:
        drawings = [[line for drawing in drawings for line in drawing]]
    for drawing in drawings:
        if rows := list(dropwhile(lambda line: not _is_row(line[1]), drawing)):
            try:
                _refuse_empty_floor(rows, written, source)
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
    usual = [(n, narrowed(line).translate(_AS_USUAL)) for n, line in lines if line[:3] != "```"]
    tabled = [row for _, row in usual if _DELIMITER.search(row.strip(" \t,;"))]
    is_table = any(_is_row(_DELIMITER.sub(" ", row)) for row in tabled)
    rows = ((number, _plain(row, is_table).rstrip()) for number, row in usual)
    return list(dropwhile(lambda line: not _is_row(line[1]), rows))


def _plain(row: str, is_table: bool) -> str:
    """A table's row has a sign for each cell, and an empty cell is floor."""
    if not is_table:
        return _DELIMITER.sub(" ", row)
    cells = [cell.strip() for cell in _DELIMITER.split(row)]
    if not any(cells) or max(map(len, cells)) > 1:
        return row.strip(" \t,;")
    return "".join(cell or _EMPTY_CELL for cell in cells)


def _is_wall(row: str) -> bool:
    return set(row) - {" "} == {"#"} and "  " not in row.strip()


def _refuse_empty_floor(rows: list[_Line], written: list[_Line], source: Source) -> None:
    """Where floor is left blank, a row of it looks like an empty row, which is passed over."""
    if any("." in row for _, row in rows):
        return
    drawn = dict(rows)
    for number, line in written[max(rows[0][0] - 2, 0) : rows[-1][0] + 1]:
        if line.strip(' \t,;"'):
            continue
        beside = [drawn[n] for n in (number - 1, number + 1) if n in drawn]
        if len(beside) == 2:
            is_doubtful = len(line) > 1 or any(row.strip()[0] + row[-1] != "##" for row in beside)
        else:
            is_doubtful = len(line) > 1 and not all(map(_is_wall, beside))
        if is_doubtful:
            cause = "is this empty row floor? Write floor as '.', or take the row out"
            raise InputError(cause, place=source.place(number))


def _with_cells_filled(rows: list[str]) -> list[str]:
    """Empty columns around a table are its margin, like spaces around a drawing."""
    left = min(len(row) - len(row.lstrip(_EMPTY_CELL)) for row in rows)
    right = min(len(row) - len(row.rstrip(_EMPTY_CELL)) for row in rows)
    return [row[left : len(row) - right].replace(_EMPTY_CELL, ".") for row in rows]


def _is_comment(row: str) -> bool:
    return row.startswith("# ") and not row.endswith("#") and not _is_row(row)


def _is_row(row: str) -> bool:
    """Sound or not: a row with a slip in it must not pass for a title."""
    signs, strays = (
        len(row) - row.count(" ") - row.count(_EMPTY_CELL),
        len(_STRAY.findall(row.replace("E", ""))),
    )
    return signs > 0 and 3 * strays <= signs and not re.match(r"\s*# [^#.SGE ]", row)


def _maze(lines: list[_Line], source: Source) -> Maze:
    lines = [line for line in lines if not _is_comment(line[1])]
    rows = textwrap.dedent("\n".join(row for _, row in lines)).split("\n")
    has_gaps = any(" " in row for row in rows)
    if has_gaps and not any(row[1::2].strip() for row in rows) and len(rows[0]) > 3:
        rows = [row[::2] for row in rows]  # The gaps only part the cells.
    rows = _with_cells_filled(rows)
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
    return grid_maze(rows, source.hints, source.place(lines[0][0]))


def grid_maze(rows: list[str], hints: Hints, place: Place) -> Maze:
    """With no marks and no hints, the only two gaps in the outer wall are the start and goal."""
    grid, ends = _unmarked("\n".join(rows), hints), hints.overrides
    if "S" not in grid and "G" not in grid and hints.start is None and hints.goal is None:
        gaps = [
            f"r{y}c{x}"
            for y, row in enumerate(rows, 1)
            for x in (range(1, len(row) + 1) if y in (1, len(rows)) else (1, len(row)))
            if row[x - 1] == "."
        ]
        if len(gaps) != 2:
            cause = "has no start or goal; mark them with 'S' and 'G', or name their cells"
            raise InputError(f"{cause}, as in --start r2c1 --goal r4c5", place=place)
        warn(place, f"no S or G, so from {gaps[0]} to {gaps[1]}, the gaps in the outer wall")
        ends |= {"start": gaps[0], "goal": gaps[1]}
    try:
        if "goal" in ends:
            ends["goal"] = goals_in(ends["goal"])
        return Maze(grid=grid, name=str(place), **ends)
    except InputError as error:
        raise InputError(error.cause, place=place) from None


def goals_in(goal: Any) -> list[str]:
    goals = goal.split(",") if isinstance(goal, str) else goal
    return [str(each).strip() for each in (goals if isinstance(goals, Iterable) else [goals])]
