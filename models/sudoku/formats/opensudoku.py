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
    return has_root("opensudoku", source)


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
    """A saved game has `value|notes|editable|` for each cell, and editable means not given."""
    if not (saved := _SAVED.match(data)):
        return list("".join(data.split()))
    parts = data[saved.end() :].split("|")
    if len(parts) != 3 * 81 + 1:
        raise InputError(f"cannot read this saved game of version {saved[1]}")
    return [
        v if editable == "0" else "0" for v, editable in zip(parts[::3], parts[2::3], strict=False)
    ]
