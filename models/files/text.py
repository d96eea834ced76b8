"""What the plain-text formats share: comments, wide characters, columns and headers."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, tee

from ..errors import InputError
from .hints import is_note

_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
_NARROW |= dict.fromkeys(map(ord, "\u3000\u00a0\u2007\u2009\u202f"), ord(" "))
_COMMENT = re.compile(r"^\s*(?:#|//|%|```)|\s(?:#|//)(?:\s|$)")
_DELIMITERS = "\t;,"
_NOT_EMPTY = re.compile(r'[^\s,;"]')
_QUOTED = re.compile(r'"[^"]*"')
_OPEN_CELL = re.compile(r'[,;\t] *"(?:[^"]|"")*+$|^"(?:[^"]|"")*+$')
_MOST_BREAKS = 50  # in one cell
_RULE_COLUMN = re.compile(r"rules?|ruleset|variants?|constraints?|regions|cages")
_NAME_COLUMNS = ("name", "label", "title", "id", "no", "number", "index", "instance")


def narrowed(text: str) -> str:
    """With full-width digits, letters and signs, and odd spaces, as their ASCII selves."""
    return text if text.isascii() else text.translate(_NARROW)


def content(line: str) -> str:
    """The line without its comment; nothing for a note or a spreadsheet's empty row."""
    line = narrowed(line)
    if comment := _COMMENT.search(line):
        line = line[: comment.start()]
    return line if _NOT_EMPTY.search(line) and not is_note(line) else ""


def delimiter_of(lines: Iterable[str]) -> str | None:
    """What most of the lines are divided by, or None for spaces."""
    votes = Counter(_delimiter(_QUOTED.sub("", line)) for line in lines)
    return max([*_DELIMITERS, None], key=votes.__getitem__) if votes else None


def _delimiter(line: str) -> str | None:
    commonest = "\t" if "\t" in line.strip() else max(_DELIMITERS, key=line.count)
    return commonest if commonest in line else None


def fields(line: str, delimiter: str | None) -> list[str]:
    if '"' not in line:
        return [field.strip() for field in line.split(delimiter)]
    try:
        row = next(csv.reader([line.strip(" ")], delimiter=delimiter or " ", skipinitialspace=True))
    except csv.Error as error:
        raise InputError(f"bad CSV: {error}") from None
    return [field.strip() for field in row]


def own_fields(line: str) -> list[str]:
    """A line's fields, by its own delimiter. Broken quoting leaves it in one piece."""
    try:
        return fields(line, delimiter_of([line]))
    except InputError:
        return [line]


def records(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """The numbered lines, with a space for each line break inside a quoted cell."""
    lines = iter(lines)
    while numbered := next(lines, None):
        number, line = numbered
        if '"' in line and _is_open(content(line)):
            lines, ahead = tee(lines)
            joined = line
            for taken, (_, more) in enumerate(islice(ahead, _MOST_BREAKS), 1):
                if (joined := f"{joined} {more}").count('"') % 2 == 0:
                    if re.search(r'"\s*(?:[,;\t]|$)', more):
                        line = joined
                        next(islice(lines, taken, taken), None)
                    break
            del ahead  # While it lives, every later line is kept for it.
        yield number, line


def _is_open(line: str) -> bool:
    return line.count('"') % 2 == 1 and bool(_OPEN_CELL.search(line))


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def as_cell(name: str | None) -> str:
    """A puzzle's name in a CSV file, where a spreadsheet must not take it for a formula."""
    name = " ".join((name or "").replace("#", "").replace("//", "/").split())
    return f"'{name}" if name.startswith(("=", "+", "-", "@", "%")) else name


@dataclass(frozen=True)
class Header:
    """The column names of a list of puzzles, and which column holds the puzzle."""

    names: list[str]
    column: int
    delimiter: str
    line: int

    @classmethod
    def among(cls, titles: Sequence[str], puzzle_column: re.Pattern[str]) -> Header | None:
        """The last of the lines above a list that names a puzzle column."""
        for number in range(len(titles), 0, -1):
            line = narrowed(titles[number - 1])
            # gsf's sudoku program writes its own options first: "#!sudoku -c1,Puzzle,Label".
            line = line.partition(",")[2] if line.startswith("#!") else line.lstrip("# ")
            names = [name.lower() for name in own_fields(line)]
            matches = [index for index, name in enumerate(names) if puzzle_column.fullmatch(name)]
            if matches and (delimiter := delimiter_of([line])):
                return cls(names, matches[0], delimiter, number)
        return None

    @property
    def rule_columns(self) -> list[str]:
        return list(filter(_RULE_COLUMN.fullmatch, self.names))

    @property
    def unread_rules(self) -> str:
        return f"the column {self.rule_columns[0]!r} sets no rule; use --rule, or a puzzle file"

    def split(self, line: str) -> tuple[str, str | None, dict[str, str]] | None:
        """The row's puzzle, its name and its other columns, if it has all the columns."""
        row = fields(line, self.delimiter)
        if len(row) < len(self.names) or any(row[len(self.names) :]):
            return None
        others = {name: field for name, field in zip(self.names, row, strict=False) if field}
        others.pop(self.names[self.column], None)
        keys = (key for end in _NAME_COLUMNS for key in others if re.split("[ _]", key)[-1] == end)
        key = next(keys, "")  # A data frame's index column has no name.
        return row[self.column], others.pop(key, None), others

    def repeats(self, line: str) -> bool:
        return own_fields(line.lower()) == self.names
