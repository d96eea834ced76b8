"""Sudokus drawn a row to a line: .sdk, .ss, Project Euler's blocks, CSV grids and pencil marks."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from string import ascii_uppercase

from ...errors import InputError
from ...files.sources import Fit, Source
from ...files.text import content, delimiter_of, narrowed, own_fields
from .. import Sudoku, grids
from .symbols import BLANKS, SIZES, BadCell, is_cell, is_zeros_and_ones, sudoku_from

_WORD = re.compile(r"[^\s|!:+,;\"'\[\]{}()\u2500-\u257f]+")
_BORDER = re.compile(r"[-=\u2500\u2501\u2550]{2}|\+")
_SECTION = re.compile(r"\s*\[([A-Za-z ]+)\]\s*")
_LONGEST = 1000


@dataclass(frozen=True)
class _Row:
    line: int
    cells: list[str]


def recognise(source: Source) -> Fit:
    if not (size := _size(source.sample)):
        return Fit.NONE
    rows = [cells for line in source.sample if (cells := _cells(line, size))]
    figures = [line for line in source.sample if re.fullmatch(r"[\s,;.]*\d[\d\s,;.]*", line)]
    if 2 * sum(not _cells(line, size) for line in figures) > len(rows):
        return Fit.NONE  # Too many lines of numbers would have to pass for titles.
    sound = [cells for cells in rows if _is_sound(cells, size)]
    if 2 * sum(_is_parted_unevenly(line, size) for line in source.sample) > len(sound):
        return Fit.FAINT
    if 4 * len(sound) < 3 * max(len(rows), size):
        return Fit.ODD if 2 * len(sound) > size else Fit.NONE
    symbols = set(chain(*sound)) - BLANKS
    if size in (16, 25) and all(is_cell(symbol, round(size**0.5)) for symbol in symbols):
        return Fit.ODD  # Each line is a small grid.
    has_repeats = any(_repeats(column) for column in zip(*sound[:size], strict=True))
    if has_repeats and is_zeros_and_ones(list(chain(*sound))):
        return Fit.ODD
    could_be_boards = size in (4, 9, 16, 25) and all(_is_like_a_board(row) for row in sound)
    if could_be_boards and (has_repeats or len(rows) < size):
        is_full = str(size) in symbols and len(rows) % size == 0
        return Fit.FITS if is_full else Fit.ODD
    return Fit.FITS


def read(source: Source) -> Iterator[Sudoku | InputError]:
    size = _size(source.sample) or 9
    for title, rows in _stretches(source.lines(), size):
        try:
            rows = _whole_grids(rows, size, source)
        except InputError as error:
            yield error
            continue
        for start in range(0, len(rows), size):
            yield _sudoku(rows[start : start + size], title if len(rows) == size else None, source)


def write(puzzles: Sequence[Sudoku]) -> str:
    return "\n".join("".join(f"{grids.as_line(row)}\n" for row in each.grid) for each in puzzles)


def write_bordered(puzzles: Sequence[Sudoku]) -> str:
    return "\n".join("".join(f"{line}\n" for line in _bordered(each)) for each in puzzles)


def _bordered(puzzle: Sudoku) -> Iterator[str]:
    height, width = puzzle.box
    for number, row in enumerate(map(grids.as_line, puzzle.grid)):
        if number and number % height == 0:
            yield "-" * (puzzle.size + height - 1)
        yield "|".join(row[left : left + width] for left in range(0, puzzle.size, width))


def _size(sample: list[str]) -> int | None:
    votes = Counter[int]()
    for line in sample:
        if len(line) <= _LONGEST:
            words, columns = _WORD.findall(line), len(own_fields(line))
            sizes = {len(words), len("".join(words)), columns, line.count("|") - 1}
            sizes |= {columns - 1} if line.rstrip().endswith((",", ";")) else set()
            votes.update(n for n in sizes if n in SIZES and _is_sound(_cells(line, n), n))
    # A comma at the end of each row gives two sizes equal votes.
    return max(votes, key=lambda n: (votes[n], votes[n] % n == 0, n), default=None)


def _cells(line: str, size: int) -> list[str]:
    """The cells of a row, sound or not; none for a border or a title."""
    if len(line) > _LONGEST:
        return [line]
    words = _WORD.findall(line)
    symbols = "".join(words)
    if _BORDER.search(line) and not any(map(str.isalnum, symbols)) and symbols != "-" * size:
        return []
    columns = own_fields(line) if delimiter_of([line]) else []
    if line.count("|") == size + 1:
        columns = [cell.strip() for cell in line.split("|")[1:-1]]
    if len(columns) >= size and not any(columns[size:]) and "[" not in line:
        cells = columns[:size]
    else:
        cells = words if len(words) == size or len(words) > 5 else list(symbols)
    if symbols and set(symbols) == {"-"} and "+" in line:
        return []
    like_cells = sum(cell.isdigit() or (is_cell(cell, size) and cell != "") for cell in cells)
    is_row = 2 * len(cells) >= size and 4 * like_cells >= 3 * sum(map(bool, cells))
    has_all_columns = len(columns) >= size and like_cells > 1 and len(words) <= size
    return cells if is_row or has_all_columns else []


def _is_sound(cells: list[str], size: int) -> bool:
    return len(cells) == size and all(is_cell(cell, size) for cell in cells)


def _is_parted_unevenly(line: str, size: int) -> bool:
    """Gaps in a row fall between boxes. Here they part words that happen to add up to a row."""
    lengths = list(map(len, _WORD.findall(line)))
    return sum(lengths) == size and len(set(lengths)) > 1 and len(own_fields(line)) < size


def _repeats(cells: Sequence[str]) -> bool:
    digits = [cell for cell in cells if cell not in BLANKS and cell != "0"]
    return len(set(digits)) < len(digits)


def _is_like_a_board(row: list[str]) -> bool:
    return set(row) >= set(map(str, range(1, len(row))))


def _stretches(
    lines: Iterable[tuple[int, str]], size: int
) -> Iterator[tuple[str | None, list[_Row]]]:
    """Rows that belong together, after their title. Empty lines may part grids, or bands."""
    title, short = None, []
    for heading, rows in _paragraphs(lines, size):
        stands_alone = len(rows) >= size - 1 and len(short) + len(rows) != size
        if short and (heading is not None or stands_alone):
            yield title, short
            title, short = None, []
        title = title if heading is None else heading
        if len(rows) >= size:
            yield title, rows
            title = None
        else:
            short += rows
    if short:
        yield title, short


def _paragraphs(
    lines: Iterable[tuple[int, str]], size: int
) -> Iterator[tuple[str | None, list[_Row]]]:
    title, rows, is_progress = None, [], False
    for number, line in lines:
        if section := _SECTION.fullmatch(line):
            is_progress = section[1].lower() in ("state", "pencilmarks", "solution", "colours")
        is_blank_row = line.count(",") + line.count(";") + line.count("\t") >= size - 1
        text = "" if section or is_progress else content(line)
        if not text and is_blank_row and not is_progress and not line.strip(' \t,;"'):
            text = narrowed(line)
        if cells := _cells(text, size):
            rows.append(_Row(number, cells))
        elif not text or any(map(str.isalnum, text)):
            if rows:
                yield title, rows
                title, rows = None, []
            if text:
                is_header = len(own_fields(text.strip(" \t,;"))) >= size
                title = (title or "") if is_header else text.strip(' \t,;:"')
    if rows:
        yield title, rows


def _whole_grids(rows: list[_Row], size: int, source: Source) -> list[_Row]:
    if len(rows) % size == 1 and len(rows) > size and len(rows[0].cells) != size:
        rows = rows[1:]  # a title in figures, such as a date
    filled = [row for row in rows if any(row.cells)]
    place = source.place(rows[0].line)
    if len(rows) % size == 0 and filled and len(filled) < len(rows) and len(filled) % size == 0:
        cause = "empty rows may be part of these grids or lie between them; write blanks as 0"
        raise InputError(cause, place=place)
    for kept in (rows, filled):
        if len(kept) % size == 0:
            return kept if filled else []
    raise InputError(f"a grid {size} cells wide has {size} rows, not {len(rows)}", place=place)


def _without_labels(rows: list[_Row]) -> list[_Row]:
    """Numbered rows and columns, as a data frame writes them, would pass for a larger grid."""
    size = len(rows) - 1
    counts = [[str(first + step) for step in range(size)] for first in (0, 1)]
    top, side = rows[0].cells[-size:], [row.cells[0] for row in rows[1:]]
    labels = [*counts, list(ascii_uppercase[:size])]
    if size in SIZES and top in labels and side in labels:
        return [_Row(row.line, row.cells[1:]) for row in rows[1:]]
    return rows


def _sudoku(rows: list[_Row], title: str | None, source: Source) -> Sudoku | InputError:
    rows = _without_labels(rows)
    size = len(rows)
    if odd := next((row for row in rows if len(row.cells) != size), None):
        cause = f"this row has {len(odd.cells)} cells, not {size}"
        return InputError(cause, place=source.place(odd.line))
    name = title or str(source.place(rows[0].line))
    try:
        return sudoku_from([cell for row in rows for cell in row.cells], name=name)
    except BadCell as error:
        return InputError(error.cause, place=source.place(rows[(error.offset or 0) // size].line))
