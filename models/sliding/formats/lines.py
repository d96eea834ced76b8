"""Boards, one to a line: square ones as plain numbers, any shape with slashes between its rows."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, takewhile
from typing import Any, NamedTuple

from ...errors import InputError, brief
from ...files.hints import Hints, notes
from ...files.sources import Fit, Source, warn
from ...files.text import Header, as_cell, content, csv_text, own_fields, records
from .. import Sliding
from .tiles import (
    ONE_GOAL,
    START_WORDS,
    goal_note,
    goal_text,
    is_board,
    is_goal_label,
    noted_hints,
    row_in,
    saying_the_goal,
    slashed,
    sliding_from,
    tiles_in,
)

_BOARD_COLUMN = re.compile(rf"tiles|board|puzzle|state|scramble|position|{START_WORDS}")
_BETWEEN_LISTS = re.compile(r"[\])][\s,]*+[\[(]")
_LABEL = re.compile(r"\s*+([^\W\d_][^\s:]+|[^:]+:)\s")
_MOST_EXTRA = 4
_MOST_TITLES = 10


class _Window(NamedTuple):
    """Where the tiles are on a line of numbers that has an id before them, or statistics after."""

    start: int
    stop: int
    numbers: int


def recognise(source: Source) -> Fit:
    window = _window(source.sample)
    found = [rows for line in source.sample if (rows := _board(line, window)[0])]
    boards = [rows for rows in found if is_board(list(chain(*rows)))]
    if 2 * len(boards) <= max(len(found), len(source.sample) - _MOST_TITLES):
        odd = [rows for rows in found if list(chain(*rows)).count("0") == 1]
        is_list = len(odd) == len(found) > 0 and (len(odd[0]) > 1 or len(odd[0][0]) > 8)
        return Fit.ODD if boards or is_list else Fit.NONE
    lines = [list(chain(*rows)) for rows in boards]
    size = len(lines[0])
    columns = zip(*lines[:size], strict=False)
    is_latin = len(lines) >= size and all(len(set(column)) == size for column in columns)
    is_solved_sudoku = is_latin and "0" not in lines[0]
    has_shape = len(boards[0]) > 1 or math.isqrt(size) ** 2 == size
    return Fit.FITS if has_shape and not is_solved_sudoku else Fit.ODD


def is_telling(line: str, hints: Hints) -> bool:
    """Nine numbers may be a sudoku's first row, unless the user says otherwise."""
    rows = _board(content(line), None)[0]
    tiles = list(chain(*rows))
    is_long = len(tiles) in (16, 25) or (hints.is_sure and len(tiles) == 9)
    return is_board(tiles) and (len(rows) > 1 or ("0" in tiles and is_long))


def read(source: Source) -> Iterator[Sliding | InputError]:
    return saying_the_goal(_read(source), source)


def _read(source: Source) -> Iterator[Sliding | InputError]:
    window, hints = _window(source.sample), noted_hints(source, source.head)
    titles = list(takewhile(lambda line: _is_title(content(line), window), source.head))
    header = Header.among(titles, _BOARD_COLUMN)
    if header and header.rule_columns:
        warn(source.place(header.line), header.unread_rules)
    for number, line in records(source.lines()) if header else source.lines():
        if number > len(source.head) and "goal" in notes([line]):
            raise InputError(ONE_GOAL, place=source.place(number))
        text = content(line) if number > (header.line if header else len(titles)) else ""
        if text and not (header and header.repeats(text)):
            try:
                yield _sliding(text, header, window, hints, str(source.place(number)))
            except InputError as error:
                yield error.at(source.place(number))


def write(puzzles: Sequence[Sliding]) -> str:
    return goal_note(puzzles) + "".join(f"{slashed(puzzle.board)}\n" for puzzle in puzzles)


def write_csv(puzzles: Sequence[Sliding]) -> str:
    rows = [(as_cell(each.name), slashed(each.board), goal_text(each)) for each in puzzles]
    return csv_text([("name", "board", "goal"), *rows])


def board_in(text: str) -> list[list[str]]:
    return _shaped(_rows(text), text)


def _is_title(text: str, window: _Window | None) -> bool:
    words = re.split(r"[\s,;/]+", text.strip())
    is_mostly_numbers = len(words) > 3 and 2 * sum(map(str.isdigit, words)) > len(words)
    return not is_mostly_numbers and sum(map(len, _board(text, window)[0])) < 3


def _sliding(
    text: str, header: Header | None, window: _Window | None, hints: Hints, place: str
) -> Sliding:
    keys: dict[str, Any] = {}
    if header and (row := header.split(text)):
        text, name, meta = row
        rows = _rows(text)
        goals = [
            meta.pop(key) for key in list(meta) if is_goal_label(key) and _is_goal(key, meta[key])
        ]
        keys = {"meta": meta} | ({"goal": goals[0]} if goals else {})
    else:
        rows, name = _board(text, window)
        if sum(map(_is_board_column, own_fields(text))) > 1:
            raise InputError("this line has two boards; add a header, such as start,goal")
        if name and is_goal_label(name):
            raise InputError("this goal has no start; put 'Start:' before its board")
    return sliding_from(_shaped(rows, text), hints, name=name or place, **keys)


def _is_goal(column: str, field: str) -> bool:
    """A column such as `end` may hold something else."""
    return column.startswith(("goal", "target")) or _is_board_column(field)


def _shaped(rows: list[list[str]], text: str) -> list[list[str]]:
    if not rows:
        raise InputError(f"expected a board, such as 8 6 7/2 5 4/3 0 1, not {brief(text.strip())}")
    return _squared(rows[0]) if len(rows) == 1 and not text.rstrip().endswith("/") else rows


def _squared(tiles: list[str]) -> list[list[str]]:
    side = math.isqrt(len(tiles))
    if side * side != len(tiles) or side < 2:
        raise InputError(f"{len(tiles)} tiles do not make a square; put a / after each row")
    return [tiles[start : start + side] for start in range(0, len(tiles), side)]


def _rows(text: str) -> list[list[str]]:
    """The rows between slashes or in lists of their own, or else one row with all the tiles."""
    parts = [part for part in _BETWEEN_LISTS.sub("/", text).split("/") if part.strip()]
    is_column = len(parts) > 1 and any(len(part.strip()) == 1 for part in parts)
    rows = [tiles_in(part) if is_column else row_in(part) for part in parts]
    return rows if all(rows) else []


def _board(text: str, window: _Window | None) -> tuple[list[list[str]], str | None]:
    """The part of a line that is most like a board, valid or not, and the name before it."""
    if window and len(numbers := tiles_in(text)) == window.numbers:
        return [numbers[window.start : window.stop]], numbers[0] if window.start else None
    if re.search(r"[\t,;]", text):
        row = own_fields(text)
        for at, field in enumerate(row):
            if _is_board_column(field):
                return _rows(field), row[0] if at else None
    if label := _LABEL.match(text):
        return _rows(text[label.end() :]), label[1].strip(" :,;")
    return _rows(text), None


def _is_board_column(field: str) -> bool:
    """One word, such as 1320, is more likely a statistic than a board."""
    tiles = list(chain(*_rows(field))) if len(field) > 4 else []
    if field.isdigit():
        return len(tiles) == 9 and is_board(tiles)
    return len(tiles) > 3 and (is_board(tiles) or " " in field)


def _window(sample: list[str]) -> _Window | None:
    """One line alone proves nothing: its extra number may be a typing mistake."""
    votes, lines = Counter[_Window](), [tiles for line in sample if (tiles := tiles_in(line))]
    for tiles in lines:
        size = math.isqrt(len(tiles)) ** 2
        if size > 4 and 0 < len(tiles) - size <= _MOST_EXTRA and not is_board(tiles):
            starts = [start for start in (0, 1) if is_board(tiles[start : start + size])]
            votes.update(_Window(start, start + size, len(tiles)) for start in starts)
    (best, most), (_, second) = [*votes.most_common(2), (None, 0), (None, 0)][:2]
    return best if most > max(1, second, len(lines) / 2) else None
