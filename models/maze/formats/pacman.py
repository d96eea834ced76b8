"""Layouts of Berkeley's Pacman course: `%` is a wall, `P` the start and `.` food."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...errors import InputError, brief
from ...files.sources import Fit, Source, warn
from ...files.text import narrowed
from ..puzzle import Maze
from .drawn import grid_maze

_GHOSTS = "G1234"
_STRAY = re.compile(rf"[^%. Po{_GHOSTS}]")
_AS_USUAL = str.maketrans(f"%P. o{_GHOSTS}", "#SG" + "." * 7)


def recognise(source: Source) -> Fit:
    rows = [row for line in source.head if (row := narrowed(line).strip()).startswith("%")]
    is_layout = len(rows) > 2 and set(rows[0]) == {"%"} and any("P" in row for row in rows)
    return Fit.MARKED if is_layout and all(row[-1] == "%" for row in rows) else Fit.NONE


def read(source: Source) -> Iterator[Maze]:
    lines = [(number, narrowed(line).strip()) for number, line in source.all_lines()]
    walled = [at for at, (_, row) in enumerate(lines) if row.startswith("%")]
    if not walled:
        raise InputError("a layout starts with a wall of '%'", place=source.place(1))
    lines = [line for line in lines[walled[0] : walled[-1] + 1] if line[1]]
    for number, row in lines:
        if stray := _STRAY.search(row):
            raise InputError(f"a layout has no {brief(stray[0])}", place=source.place(number))
    drawn, place = "".join(row for _, row in lines), source.place(lines[0][0])
    if source.hints.goal is None and (food := drawn.count(".")) != 1:
        cause = f"this layout has {food} dots of food, and a maze ends at one goal"
        raise InputError(f"{cause}; name a cell, as in --goal r2c2", place=place)
    if any(ghost in drawn for ghost in _GHOSTS):
        warn(place, "the ghosts are left out")
    yield grid_maze([row.translate(_AS_USUAL) for _, row in lines], source.hints, place)
