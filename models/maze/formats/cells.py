"""Grids in other signs than `#`, `.`, `S` and `G`: zeros and ones, or other letters."""

from __future__ import annotations

import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ...errors import InputError
from ...files.hints import is_note
from ...files.sources import Fit, Source, warn
from ...files.text import narrowed
from .legend import CELL_NAME, USUAL_SIGNS, WALLS, legend_of

_DELIMITER = re.compile(r"[,;\t]")
_WRAPPING = re.compile(r"""[\[\]{}"']|(?<=[0-9])(?:(?:\.0*)?[eE]\+00|\.0*)(?![0-9.])""")
_MOST_SIGNS = 6
_NO_SIGN = "\0"  # a table's cell with more than one character


class _Row(NamedTuple):
    line: int
    signs: str


def recognise(source: Source) -> Fit:
    if source.hints.wall is not None:
        return Fit.MARKED
    if USUAL_SIGNS.issuperset("".join(source.head)):
        return Fit.NONE
    rows = [row.signs for row in _rows(enumerate(source.head, 1))]
    signs = Counter("".join(rows))
    others = len([line for line in source.sample if re.search(r"\w", line)]) - len(rows)
    if len(rows) < 2 or not 1 < len(signs) <= _MOST_SIGNS or others > max(4, len(rows) // 2):
        return Fit.NONE
    if {sign for sign, _ in signs.most_common(2)} == {"0", "1"}:
        start = source.hints.with_notes(source.head).start
        return _fit_of_figures(rows, "" if start is None else str(start), source)
    if any(map(str.isdigit, signs.keys() - {"0"})) or signs.keys() <= {*USUAL_SIGNS, _NO_SIGN}:
        return Fit.NONE
    has_usual_ends = "S" in signs and ("G" in signs or "E" in signs)
    if has_usual_ends and all(count < 3 for s, count in signs.items() if s not in USUAL_SIGNS):
        return Fit.NONE  # The odd sign is a slip in a usual drawing.
    has_wall = any(sign in WALLS and 8 * count > signs.total() for sign, count in signs.items())
    has_floor = signs.most_common(2)[1][1] > 1
    return Fit.MARKED if has_wall and has_floor and len(rows) > 2 else Fit.NONE


def read(source: Source) -> Iterator[Source]:
    """Each grid, drawn again in the usual signs."""
    lines = source.all_lines()
    hints = source.hints.with_notes(line for _, line in lines)
    if not (rows := _rows(lines)):
        raise InputError("expected rows of cells, such as 0 1 0", place=source.place(1))
    drawn = {row.line for row in rows}
    for number, line in lines:
        if number not in drawn and re.search(r"\d", line) and not re.match(r"\s*(#|//)", line):
            if rows[0].line < number < rows[-1].line and not re.search("[a-z]{3}", line):
                raise InputError("this is not a row like the others", place=source.place(number))
            if not is_note(line):
                warn(source.place(number), "this line is not read")
    for grid in _grids(rows):
        place, signs = source.place(grid[0].line), _filled(grid, source)
        try:
            legend = legend_of(signs, hints, place)
        except InputError as error:
            raise error.at(place) from None
        left = replace(hints, format="ascii", wall=None, **dict.fromkeys(legend.marked))
        redrawn = [row.translate(legend.table) for row in signs]
        yield Source(source.name, source.folder, redrawn, iter(()), left, place)


def _fit_of_figures(rows: list[str], start: str, source: Source) -> Fit:
    """Zeros and ones may as well be a matrix, an edge list or a sparse sudoku."""
    if CELL_NAME.fullmatch(start):
        return Fit.MARKED
    width, drawn = len(rows[0]), "".join(rows)
    if len(rows[1]) != width or all(row.count("1") < 2 for row in rows):
        return Fit.NONE
    if len(set(filter(str.isalpha, drawn))) < 3 and drawn.upper().count("S") == 1:
        return Fit.MARKED
    if len({row[0] for row in rows}) == len(rows) > 2:
        return Fit.NONE  # These are a matrix's labels.
    is_square = width == len(rows) or (source.is_cut and width > len(rows))
    if start or width < 3:
        return Fit.ODD if is_square or width < 5 else Fit.FITS
    if not is_square:
        return Fit.MARKED if width > 4 else Fit.FITS
    has_loops = any(row[at : at + 1] != "0" for at, row in enumerate(rows))
    is_symmetric = rows == ["".join(column) for column in zip(*rows, strict=False)]
    return Fit.FITS if has_loops or not is_symmetric else Fit.ODD


def _rows(lines: Iterable[tuple[int, str]]) -> list[_Row]:
    """The lines that are mostly of the commonest signs, and not far shorter than the rest."""
    found = [
        _Row(number, signs)
        for number, line in lines
        if not is_note(line) and not re.match(r"```|(#|//) ?[A-Za-z][a-z]{2}", line)
        if (signs := _signs(narrowed(line))).strip()
    ]
    counts = Counter("".join(row.signs for row in found).replace(_NO_SIGN, ""))
    common = {sign for sign, _ in counts.most_common(3)}
    found = [row for row in found if 2 * sum(s in common for s in row.signs) >= len(row.signs)]
    found = [row for row in found if not _is_prose(row.signs)]
    if not found:
        return []
    texts = textwrap.dedent("\n".join(row.signs for row in found)).split("\n")
    width = Counter(map(len, texts)).most_common(1)[0][0]
    rows = [_Row(row.line, text) for row, text in zip(found, texts, strict=True)]
    for end in (0, -1):  # A size or a cell may stand above or below the grid.
        while len(rows[end].signs) != width and re.fullmatch(r"[\d \0]{1,8}", rows[end].signs):
            rows.pop(end)
    parted = [row for row in rows if " " in row.signs]
    if len(parted) == len(rows) and not any(row.signs[1::2].strip() for row in rows):
        return [_Row(row.line, row.signs[::2]) for row in rows]
    return rows


def _is_prose(text: str) -> bool:
    """Walls and floor may be letters too, but they repeat, or are x, o and w."""
    return bool(re.search("[a-z]{3}", re.sub(r"(.)\1+|[xow]", " ", text)))


def _signs(line: str) -> str:
    """A sign for each cell; an empty cell of a table is a space."""
    line = _WRAPPING.sub("", line).rstrip(" \t,;")
    if _DELIMITER.search(line.strip()):
        cells = [cell.strip() or " " for cell in _DELIMITER.split(line)]
    elif re.search("[01] +[01]", line):
        cells = line.split()
    else:
        return line
    return "".join(cell if len(cell) == 1 else _NO_SIGN for cell in cells)


def _grids(rows: list[_Row]) -> list[list[_Row]]:
    """Other lines part grids, unless they leave a row or two on their own, or only one start."""
    grids = [[rows[0]]]
    for row in rows[1:]:
        if row.line > grids[-1][-1].line + 1:
            grids.append([])
        grids[-1].append(row)
    signs = [{sign for row in grid for sign in row.signs} for grid in grids]
    are_apart = min(map(len, grids)) > 2 and all(each == signs[0] for each in signs)
    return grids if are_apart else [rows]


def _filled(grid: list[_Row], source: Source) -> list[str]:
    """Where floor is left blank, the end of a row may have been trimmed."""
    width = max(len(row.signs) for row in grid)
    has_blank_floor = any(" " in row.signs for row in grid)
    for row in grid:
        if _NO_SIGN in row.signs:
            cause = f"cell {row.signs.index(_NO_SIGN) + 1} of this row is more than one sign"
            raise InputError(cause, place=source.place(row.line))
        is_short = len(row.signs) != len(grid[0].signs) and not has_blank_floor
        if is_short or 1000 * len(row.signs) < width:
            cause = f"this row has {len(row.signs)} cells, but the first has {len(grid[0].signs)}"
            raise InputError(cause, place=source.place(row.line))
    return [row.signs.ljust(width) for row in grid]
