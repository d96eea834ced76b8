"""Sudokus, one to a line, perhaps among other columns and under a title and a header."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from ...errors import InputError, brief
from ...files.hints import Hints
from ...files.sources import Fit, Source, warn
from ...files.text import Header, as_cell, content, csv_text, narrowed, own_fields, records
from .. import Sudoku, grids
from .symbols import BLANKS, SIZES, BadCell, is_cell, is_zeros_and_ones, sudoku_from

_PLAIN = re.compile(r"[0-9.]{81}")
_WORD = re.compile(r"[^\s,;|\"'#\[\]=]+")
_PUZZLE_COLUMN = re.compile(r"puzzle[rs]?|quiz(zes)?|question|grid|board|sudoku|givens|problem")
# HoDoKu's library: technique, digits, the grid with + before each digit that is no given, and more.
_HODOKU = re.compile(r"\s*:[\w-]*:\w*:((?:\+?[0-9.])+):.*")
_SPREADSHEET_NUMBER = re.compile(r"(?<![\w.])[1-9](?:[.,][0-9]+)?[eE]\+(?:[67][0-9]|80)\b")
_COUNTS = {size * size for size in SIZES}
_LONGEST = 20_000
_MARKS_LINE = 9**3  # nine places a cell, each its own digit or a blank


def recognise(source: Source) -> Fit:
    found = [cells for line in source.sample if (cells := _cells(line))]
    sound = sum(map(_is_sound, found))
    if 2 * sound > len(found) and (max(map(len, found)) > 25 or 2 * sound >= len(source.sample)):
        is_picture = len(found) > 2 and all(map(is_zeros_and_ones, found))
        return Fit.ODD if is_picture else Fit.FITS
    if any(map(_SPREADSHEET_NUMBER.search, source.sample)):
        return Fit.FITS
    is_near = any(abs(len(cells) - 81) < 5 for cells in found) and len(source.sample) < 5
    return Fit.FITS if is_near else Fit.ODD if sound else Fit.NONE


def is_telling(line: str, hints: Hints) -> bool:
    cells = _cells(content(line))
    return len(cells) > 25 and _is_sound(cells) and any(symbol > "3" for symbol in cells)


def read(source: Source) -> Iterator[Sudoku | InputError]:
    return read_some(source, source.lines())


def read_some(source: Source, lines: Iterable[tuple[int, str]]) -> Iterator[Sudoku | InputError]:
    """These lines of the source, each read as it would be in its place."""
    titles = list(takewhile(_is_title, source.head))
    if len(titles) == len(source.head):
        titles = []
    header = Header.among(titles, _PUZZLE_COLUMN)
    last_title = header.line if header else len(titles)
    first = _cells(content(source.head[len(titles)])) if source.head else []
    for number, line in records(lines) if header else lines:
        if header and number == header.line and header.rule_columns:
            warn(source.place(number), header.unread_rules)
        text = content(line) if number > last_title else ""
        if not text or (header and header.repeats(text)):
            continue
        try:
            puzzle = _sudoku(text, header, str(source.place(number)))
        except InputError as error:
            column = None if error.offset is None else error.offset + 1
            yield InputError(error.cause, place=source.place(number, column))
            continue
        if len(first) == 81 and 4 < puzzle.size < 9:
            warn(source.place(number), f"read as {puzzle.summary()}; is the line cut short?")
        yield puzzle


def write(puzzles: Sequence[Sudoku]) -> str:
    return "".join(f"{grids.as_line(puzzle.cells)}\n" for puzzle in puzzles)


def write_csv(puzzles: Sequence[Sudoku]) -> str:
    rows = [(as_cell(puzzle.name), grids.as_line(puzzle.cells)) for puzzle in puzzles]
    return csv_text([("name", "puzzle"), *rows])


def _is_title(line: str) -> bool:
    """A damaged first grid must not pass for a title."""
    text = content(line).strip()
    is_cut_short = bool(re.fullmatch(r"[0-9.]{9,}", text)) and (".." in text or "000" in text)
    is_misspelt = len(text) == 81 and text.split() == [text] and sum(map(str.isdigit, text)) > 16
    return not (is_cut_short or is_misspelt or _SPREADSHEET_NUMBER.search(text) or _cells(text))


def _sudoku(text: str, header: Header | None, place: str) -> Sudoku:
    if _PLAIN.fullmatch(text):
        return Sudoku.from_data({"grid": text, "name": place})
    if "+" in text and (number := _SPREADSHEET_NUMBER.search(text)) and not _cells(text):
        cause = f"a spreadsheet has turned this grid into the number {number[0]}"
        raise InputError(f"{cause}; import the original with that column as text")
    if header and (row := header.split(text)):
        written, name, meta = row
        cells = _cells(written) or list(written)
    elif cells := _cells(text):
        written, meta = "".join(cells), {}
        name = _name_before(text, written)
        if any(_is_like_regions(word, written) for word in _WORD.findall(text)):
            raise InputError("this line seems to have jigsaw regions; they need a puzzle file")
        alike = [w for w in _WORD.findall(text) if len(w) == len(cells) and _is_sound(list(w))]
        if sum("." in word or "0" in word for word in alike) > 1 and len(cells) <= 81:
            raise InputError("this line has two puzzles; name one column 'puzzle' in a header")
    else:
        raise InputError(f"expected a grid, such as 81 digits and dots, not {brief(text.strip())}")
    try:
        return sudoku_from(_unpacked(cells), name=name or place, meta=meta)
    except BadCell as error:
        start = text.find("".join(cells))
        offset = None if start < 0 else start + (error.offset or 0)
        raise InputError(error.cause, offset=offset) from None


def _is_like_regions(word: str, grid: str) -> bool:
    """Each symbol fills a region's worth of cells, and most repeat the one before or above."""
    size = math.isqrt(len(word))
    if len(word) != len(grid) or word == grid or size < 4 or word[0] not in (word[1], word[size]):
        return False
    joined = sum(word[at] in (word[at - 1], word[at - size]) for at in range(len(word)))
    return set(map(word.count, set(word))) == {size} and 2 * joined > len(word)


def _name_before(text: str, grid: str) -> str | None:
    """The first column, or the words before the grid, unless it is the solution."""
    if grid not in text or not (before := text[: text.index(grid)].strip(" \t,;:|=\"'[")):
        return None
    name = own_fields(before)[0] if re.search(r"[\t,;]", before) else before.strip('"')
    return None if len(name) == len(grid) else name


def _cells(text: str) -> list[str]:
    """What is most like a grid on this line, sound or not."""
    if len(text) > _LONGEST:
        return []
    if hodoku := _HODOKU.fullmatch(text):
        return list(hodoku[1].replace("+", ""))
    words = _WORD.findall(narrowed(text))
    if long := [word for word in words if len(word) >= 16 and _is_like_a_grid(word)]:
        rivals = [word for word in long if 4 * len(word) >= 3 * max(map(len, long))]
        if len(rivals) < 4:  # or else they are the rows of a large grid
            # Beside its solution, even a damaged puzzle is the one with blanks.
            best = max(rivals, key=lambda word: sum(s in BLANKS or s == "0" for s in word))
            return list(best.replace("/", ""))
    spread = own_fields(text) if len(words) not in _COUNTS else words
    for cells in (spread, list("".join(words).replace("/", ""))):
        if len(cells) in _COUNTS and _is_sound(cells):
            return cells
    return words if len(words) > 60 and _is_like_a_grid("".join(words)) else []


def _is_like_a_grid(word: str) -> bool:
    if len(word) in _COUNTS and _is_sound(list(word)):
        return True
    if len(word) > 90:
        return 10 * sum(symbol in BLANKS or symbol.isalnum() for symbol in word) > 9 * len(word)
    is_rule = len(set(word)) == 1 and word[0] in "-_*"
    return not is_rule and 10 * sum(s in BLANKS or s.isdigit() for s in word) > 8 * len(word)


def _is_sound(cells: list[str]) -> bool:
    size = 9 if len(cells) == _MARKS_LINE else math.isqrt(len(cells))
    symbols = set(cells)
    is_grid = len(cells) in _COUNTS or len(cells) == _MARKS_LINE
    is_rule = symbols in ({"-"}, {"*"}, {"_"})
    return is_grid and not is_rule and all(len(s) < 3 and is_cell(s, size) for s in symbols)


def _unpacked(cells: list[str]) -> list[str]:
    if len(cells) != _MARKS_LINE:
        return cells
    places = ("".join(cells[start : start + 9]) for start in range(0, _MARKS_LINE, 9))
    marks = [re.sub(r"[0._]", "", place) for place in places]
    if "" in marks:
        raise InputError(f"{grids.cell_name(marks.index(''), 9)} has no pencil mark left")
    return marks
