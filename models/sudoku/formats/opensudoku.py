"""The XML of the OpenSudoku app: a `<game data="...">` for each puzzle, perhaps in folders."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from ...errors import InputError
from ...files.sources import Fit, Source
from ...files.text import narrowed
from ...files.xml import has_root, parse_xml
from .. import Sudoku
from .symbols import sudoku_from

_SAVED = re.compile(r"\s*version:\s*(\d)\s*")


def recognise(source: Source) -> Fit:
    return has_root("opensudoku2?", source)


def read(source: Source) -> Iterator[Sudoku | InputError]:
    root = parse_xml(source)
    for game in (game for folder in (root, *root.all("folder")) for game in folder.all("game")):
        place = source.place(game.line)
        try:
            yield sudoku_from(_givens(narrowed(game.attributes.get("data", ""))), name=str(place))
        except InputError as error:
            yield InputError(error.cause, place=place)


def write(puzzles: Sequence[Sudoku]) -> str:
    if any(puzzle.size != 9 for puzzle in puzzles):
        raise InputError("it holds only 9x9 grids")
    games = "".join(f'  <game data="{"".join(map(str, each.cells))}"/>\n' for each in puzzles)
    opening = '<?xml version="1.0" encoding="UTF-8"?>\n<opensudoku>\n  <name>Kenzan</name>\n'
    return f"{opening}{games}</opensudoku>\n"


def _givens(data: str) -> list[str]:
    """A saved game has `value|notes|editable|` for each cell, with more notes from version 4."""
    if not (saved := _SAVED.match(data)):
        return list("".join(data.split()))
    parts = data[saved.end() :].split("|")
    step = 3 if int(saved[1]) < 4 else 4
    if len(parts) != step * 81 + 1 or not set(flags := parts[step - 1 :: step]) <= {"0", "1"}:
        raise InputError(f"cannot read this saved game of version {saved[1]}")
    cells = zip(parts[::step], flags, strict=False)
    return [value if editable == "0" else "0" for value, editable in cells]
