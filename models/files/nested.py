"""Boards as lists in JSON or Python, bare or under a name.

Each is written out a row to a line, and that text is read like any other, whatever its kind.
"""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..errors import InputError, brief
from ..kind import kind_named
from . import native
from .format import Entry
from .hints import is_note
from .sources import Fit, NotAPuzzle, Source, warn

MOST_CHARACTERS = 10_000_000

_DECLARATION = re.compile(r"^(?:export )?(?:const|let|var) ", re.MULTILINE)
_OPENING = re.compile(r"(?P<name>\w+\s*=\s*[\w.]*)?(?:\{|[\[(]\s*[\[({\"'0-9])")
_ROW = re.compile(r"""[\[(]\s*(?:\d|null|None|["'][^a-z]{0,3}["']|["'][^a-z"']{4})|"[0-9.]{16}""")
_OWN_KEY = re.compile(
    r"""[{,]\s*["']?(?:kind|define|include|rules|edges|variables|fpuzzles_lz)["']?\s*:"""
    r"""|"grid"\s*:\s*\[\s*\[\s*\{"""
)
_ANSWER = re.compile(r"solution|solved|answer|output|expected")
_GOAL = re.compile(r"goal|target|final|^end")
_RULE = re.compile(
    r"cage|region|constraint|variant|thermo|arrow|jigsaw|killer|diagonal|anti|consec|magic|^box"
)
_LABEL = re.compile(r"name|title|id$|difficulty|level|author|source|date|^size")


@dataclass(frozen=True)
class _Table:
    rows: list[str]
    line: int
    goal: str | None = None


def recognise(source: Source) -> Fit:
    lines = [line.strip() for line in source.sample]
    text = _DECLARATION.sub("", "\n".join(lines))
    opening = _OPENING.match(text)
    if source.origin or not opening or not _ROW.search(text) or _is_own(text, source):
        return Fit.NONE
    if any(is_note(line) and line.rstrip().endswith("]") for line in source.head):
        return Fit.NONE  # These are labelled boards, one to a line.
    is_bare = text[0] in "[(" and "{" not in text
    if source.is_cut:
        is_plain_list = is_bare and lines[1:] and re.search(r"\d.+\d.+\d", lines[1])
        return Fit.NONE if is_plain_list else Fit.MARKED
    try:
        tables = list(_tables(_parsed("\n".join(source.head), source), set()))
    except NotAPuzzle:
        return Fit.NONE
    except InputError:
        return Fit.MARKED
    is_one_a_line = is_bare and lines[0].count("[") == lines[0].count("]")
    if is_one_a_line and (lines[1:] or re.search("[2-9]", text)) and text[1:2] not in "\"'":
        return Fit.ODD if len(tables) == 1 else Fit.NONE  # A list's own reader streams it.
    return Fit.MARKED if tables else Fit.NONE


def read(source: Source) -> Iterator[Entry | Source]:
    lines = [line for _, line in source.all_lines()]
    text, unread = "\n".join(lines), set[str]()
    found = [] if _is_own(text, source) else list(_tables(_parsed(text, source), unread))
    if rules := sorted(filter(_RULE.search, unread)):
        cause = f"the key {brief(rules[0])} sets no rule here; write a puzzle file"
        raise InputError(cause, place=source.place())
    if unread:
        warn(source.place(), f"these keys are not read: {brief(sorted(unread))}")
    if not found:
        yield from native.read(replace(source, head=lines, rest=iter(())))
    notes = [line for line in source.head if line.startswith("#") and is_note(line)]
    is_for_text = source.hints.format not in ("nested", "json", "jsonl", "yaml", "yml")
    hints = source.hints if is_for_text else replace(source.hints, format=None)
    for table in found:
        goal = [f"# goal: {table.goal}"] if table.goal else []
        head = [*notes, *goal, *table.rows]
        yield Source(source.name, source.folder, head, iter(()), hints, source.place(table.line))


def _is_own(text: str, source: Source) -> bool:
    """Whether it is a puzzle file, which may leave its kind to the option."""
    if _OWN_KEY.search(text):
        return True
    is_in_figures = source.hints.wall is not None or (source.hints.start and "#" not in text)
    if source.hints.kind is None or is_in_figures:
        return False
    keys = kind_named(source.hints.kind).puzzle.model_fields.keys()
    return not keys.isdisjoint(re.findall(r"""\b(grid|board)["']?\s*:""", text))


def _parsed(text: str, source: Source) -> ast.Module:
    """Python's parser takes JSON too, and knows the lines. Nothing is run."""
    if len(text) > MOST_CHARACTERS:
        cause = f"nested lists of more than {MOST_CHARACTERS:,} characters; write a puzzle a line"
        raise InputError(cause, place=source.place())
    text = re.sub(r"(?m)^[ \t]*(?://.*|```.*)?", "", _DECLARATION.sub("", text))
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text)
    except SyntaxError as error:
        cause = f"bad JSON or Python: {error.msg}"
        raise NotAPuzzle(cause, place=source.place(error.lineno)) from None
    except (ValueError, RecursionError, MemoryError):
        raise NotAPuzzle("bad JSON or Python", place=source.place()) from None


def _tables(node: ast.AST, unread: set[str]) -> Iterator[_Table]:
    """The boards under this node. The keys beside them that might matter go in `unread`."""
    match node:
        case ast.Call(args=[inner, *_]):  # such as np.array(...)
            yield from _tables(inner, unread)
        case ast.Module(body=body):
            named = [(s.targets[0], s.value) for s in body if isinstance(s, ast.Assign)]
            yield from _under_names([(_word(name), value) for name, value in named], unread)
            for bare in (each.value for each in body if isinstance(each, ast.Expr)):
                yield from _tables(bare, unread)
        case ast.Dict(keys=keys, values=values):
            yield from _under_names(list(zip(map(_word, keys), values, strict=True)), unread)
        case ast.Constant(str(text)) if re.fullmatch(r"[0-9.]{81}|[0-9.]{16}", text):
            yield _Table([text], node.lineno)
        case ast.List(elts=items) | ast.Tuple(elts=items) if items:
            if rows := _rows(items):
                yield _Table(rows, items[0].lineno)
            else:
                for item in items:
                    yield from _tables(item, unread)


def _under_names(named: list[tuple[str | None, ast.expr]], unread: set[str]) -> Iterator[_Table]:
    """The boards of one mapping, without their answers, and with their goal."""
    held = [((key or "").lower(), value, list(_tables(value, unread))) for key, value in named]
    goals = [each for key, _, tables in held if _GOAL.search(key) for each in tables]
    boards = [each for k, _, tables in held if not _is_about_a_board(k) for each in tables]
    if not boards:
        return
    for key, value, tables in held:
        is_off = getattr(value, "elts", None) == [] or _word(value) in ("", "false", "False")
        is_read = tables and not _RULE.search(key) and not (goals[1:] and _GOAL.search(key))
        if not (is_off or is_read or _LABEL.search(key) or _ANSWER.search(key)):
            unread.add(key)
    goal = "/".join(goals[0].rows) if len(goals) == 1 else None
    yield from (replace(board, goal=board.goal or goal) for board in boards)


def _is_about_a_board(key: str) -> bool:
    return any(words.search(key) for words in (_ANSWER, _GOAL, _RULE))


def _rows(items: list[ast.expr]) -> list[str]:
    """The lines that a list stands for, if it is a table, its rows as text, or all its cells."""
    cells = list(map(_word, items))
    if None not in cells:
        widths = {len(cell or "") for cell in cells}
        if max(widths) < 3:
            return [" ".join(cell or "0" for cell in cells)] if len(cells) > 8 else []
        is_prose = any(re.search("[a-wyz]{3}", cell or "") for cell in cells)
        return [] if is_prose or widths != {max(widths)} or not cells[2:] else list(map(str, cells))
    rows = [list(map(_word, getattr(item, "elts", [None]))) for item in items]
    if len(rows) < 2 or any(None in row for row in rows):
        return []
    if any(len(cell or "") > 15 for row in rows for cell in row):
        return []  # Each is a whole board.
    blank = "." if any("#" in row for row in rows) else "0"
    return [" ".join((cell or "").strip() or blank for cell in row) for row in rows]


def _word(node: ast.AST | None) -> str | None:
    """A plain value or a name as text, which is empty for null; None for anything else."""
    match node:
        case ast.Constant(None) | ast.Name("null"):
            return ""
        case ast.Constant(value) | ast.Name(value):
            return str(value)
        case ast.UnaryOp(ast.USub(), ast.Constant(value)):
            return f"-{value}"
    return None
