"""The formats of sudokus."""

import os
from dataclasses import replace
from functools import partial

from ...errors import Place
from ...files.format import Catalogue, Entry, Format
from ...puzzle import Puzzle
from . import blocks, fpuzzles, lines, opensudoku

_LINES = Format(
    "lines", "sudoku", 13, lines.recognise, lines.read, lines.write, lines.is_telling, is_list=True
)
_GRID = Format("grid", "sudoku", 15, blocks.recognise, blocks.read, blocks.write, is_list=True)
_LINKS = Format(
    "fpuzzles",
    "sudoku",
    6,
    fpuzzles.recognise,
    fpuzzles.read_links,
    is_telling=lambda line, hints: fpuzzles.is_link(line),
    share=partial(fpuzzles.share, "fpuzzles"),
)


def _from_data(data: object, place: Place) -> Puzzle | None:
    return fpuzzles.from_fpuzzles(data, place) if fpuzzles.is_fpuzzles(data) else None


def _from_link(text: str) -> Entry | None:
    is_link = fpuzzles.is_link(text)
    return fpuzzles.read_link(text, Place("link")) if is_link and not os.path.exists(text) else None


CATALOGUE = Catalogue(
    formats=(
        Format("opensudoku", "sudoku", 1, opensudoku.recognise, opensudoku.read, opensudoku.write),
        _LINKS,
        _LINES,
        _GRID,
    ),
    aliases={
        "sdm": [_LINES],
        "sdk": [_GRID],
        "sudokupad": [replace(_LINKS, share=partial(fpuzzles.share, "sudokupad"))],
        "ss": [replace(_GRID, write=blocks.write_bordered)],
        "csv": [replace(_LINES, write=lines.write_csv), _GRID],
    },
    suffixes=(".sdm", ".sdk", ".ss", ".opensudoku"),
    from_data=_from_data,
    from_link=_from_link,
)
