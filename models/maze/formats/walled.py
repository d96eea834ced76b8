"""Mazes drawn with thin walls, in which a step goes from one cell to the next.

+--+--+
|S    |
+--+  +
|G    |
+--+--+

Micromouse mazes are the same, with `o` for the posts.
"""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator
from itertools import dropwhile

from ...errors import InputError, brief
from ...files.sources import Fit, Source, warn
from ...files.text import content
from ..puzzle import Maze
from .graphs import maze_from

_POSTS = re.compile(r"\s*\+(?:[-\sSGE]++\+)++[\sSGE]*", re.IGNORECASE)
_MOUSE_POSTS = re.compile(r"\s*([o.])(?:(?:-++| ++)\1)++\s*", re.IGNORECASE)
_ROLES = {"S": "start", "G": "goal", "E": "goal"}

_Line = tuple[int, str]
_Cell = tuple[int, int]


def recognise(source: Source) -> Fit:
    """A sudoku or a board in a frame has digits, or several rows between its rules."""
    rows = list(dropwhile(lambda line: not _POSTS.fullmatch(line), map(_usual, source.sample)))
    is_walled = len(rows) > 2 and _POSTS.fullmatch(rows[2]) and not _POSTS.fullmatch(rows[1])
    if not any("+" in line or "--" in line for line in source.sample):
        return Fit.NONE  # Dots between spaces are cells.
    has_digits = any(re.search("[0-9]", row) for row in rows if "|" in row)
    return Fit.MARKED if is_walled and not has_digits else Fit.NONE


def read(source: Source) -> Iterator[Maze]:
    lines = _drawing(source)
    pitch = lines[0][1].index("+", 1)
    for index, (number, row) in enumerate(lines):
        try:
            _check(row, len(lines[0][1]), pitch, has_posts=index % 2 == 0)
        except InputError as error:
            raise error.at(source.place(number)) from None
    place = source.place(lines[0][0])
    if len(lines) % 2 == 0 or len(lines) == 1:
        raise InputError("the maze has no bottom wall", place=source.place(lines[-1][0]))
    rows = [row.ljust(len(lines[0][1])) for _, row in lines]
    height, width = len(rows) // 2, len(rows[0]) // pitch
    names = {(y, x): f"r{y + 1}c{x + 1}" for y in range(height) for x in range(width)}
    edges = [
        (name, names[to])
        for (y, x), name in names.items()
        for to, wall in (
            ((y, x + 1), rows[2 * y + 1][pitch * (x + 1)]),
            ((y + 1, x), rows[2 * y + 2][pitch * x + 1]),
        )
        if to in names and wall not in "|-"
    ]
    try:
        ends = _ends(rows, pitch, height, width)
    except InputError as error:
        raise error.at(place) from None
    is_asked = source.hints.start is not None and source.hints.goal is not None
    if not any(ends.values()) and not is_asked and _has_contest_goal(edges, len(names)):
        warn(place, "no S or G, so as in micromouse: from the bottom left to the middle four cells")
        ends = {"start": [(15, 0)], "goal": [(7, 7), (7, 8), (8, 7), (8, 8)]}
    keys = {key: [names[cell] for cell in cells] for key, cells in ends.items()}
    yield maze_from(
        edges,
        source.hints,
        place,
        names.values(),
        start=next(iter(keys["start"]), None),
        goal=keys["goal"],
        positions={name: cell for cell, name in names.items()},
    )


def _usual(line: str) -> str:
    posts = _MOUSE_POSTS.fullmatch(line)
    return line.replace(posts[1], "+") if posts else line


def _has_contest_goal(edges: list[tuple[str, str]], cells: int) -> bool:
    """Whether the middle of a 16x16 maze is a room of four cells with a door or two."""
    room = {"r8c8", "r8c9", "r9c8", "r9c9"}
    inside = [len(room.intersection(edge)) for edge in edges]
    return cells == 256 and inside.count(2) == 4 and 1 <= inside.count(1) <= 2


def _drawing(source: Source) -> list[_Line]:
    lines = [
        (n, _usual(text).rstrip().upper())
        for n, line in source.all_lines()
        if (text := content(line))
    ]
    lines = list(dropwhile(lambda line: not _POSTS.fullmatch(line[1]), lines))
    if not lines:
        raise InputError("expected a top wall, such as +--+--+", place=source.place(1))
    rows = textwrap.dedent("\n".join(row for _, row in lines)).split("\n")
    if not rows[0].startswith("+") or not rows[0].endswith("+"):
        cause = "something stands outside the walls; put S and G in their cells"
        raise InputError(cause, place=source.place(lines[0][0]))
    return [(number, row) for (number, _), row in zip(lines, rows, strict=True)]


def _check(row: str, length: int, pitch: int, *, has_posts: bool) -> None:
    if len(row) > length:
        raise InputError("this row is longer than the top wall")
    row = row.ljust(length)
    for at, sign in enumerate(row):
        is_edge = at in (0, length - 1)
        if at % pitch == 0:
            allowed = "+" if has_posts else "| SGE" if is_edge else "| "
        elif has_posts:
            allowed = "-" if row[at - at % pitch + 1] == "-" else " SGE"
        else:
            allowed = " SGE"
        if sign not in allowed:
            expected = " or ".join(map(repr, allowed.removesuffix("E")))
            raise InputError(f"expected {expected} as sign {at + 1} of this row, not {brief(sign)}")


def _ends(rows: list[str], pitch: int, height: int, width: int) -> dict[str, list[_Cell]]:
    """The marked cells; with no marks, those behind the only two gaps in the outer wall."""
    ends: dict[str, list[_Cell]] = {"start": [], "goal": []}
    gaps: list[_Cell] = []
    for index, row in enumerate(rows):
        y = min(index // 2, height - 1)
        for mark in re.finditer("[SGE]", row):
            if index % 2 == 0 and 0 < index < 2 * height:
                raise InputError(f"{mark[0]!r} stands between two cells; put it in one")
            ends[_ROLES[mark[0]]].append((y, min(mark.start() // pitch, width - 1)))
        if index % 2:
            gaps += [(y, x) for x, sign in ((0, row[0]), (width - 1, row[-1])) if sign != "|"]
        elif index in (0, 2 * height):
            gaps += [(y, x) for x in range(width) if row[pitch * x + 1] != "-"]
    if len(ends["start"]) > 1:
        raise InputError("a maze has only one start 'S'")
    if len(gaps) == 2 and not any(ends.values()):
        return {"start": gaps[:1], "goal": gaps[1:]}
    return ends
