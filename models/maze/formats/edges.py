"""Edge lists: from, to, and perhaps a type and a weight, in CSV or between spaces."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile
from typing import Any

from ...core.graph import read_edges
from ...errors import InputError, Place, brief, unknown
from ...files.sources import Fit, NotAPuzzle, Source, warn
from ...files.text import content, csv_text, delimiter_of, fields, narrowed, own_fields, records
from ..puzzle import Maze
from .counts import count_rows, may_be_sizes
from .graphs import end_notes, maze_from, named_edges, noted_hints, only, with_rounded_weights

_HEADINGS = {
    "from": r"from|source|src|tail|origin|start|u|(node|vertex|city|v|n)[1a]",
    "to": r"to|target|dst|dest|destination|head|end|v|(node|vertex|city|v|n)[2b]",
    "type": r"type|kind|colou?r|label|class|road",
    "weight": r"weight|w|cost|length|dist|distance",
}
_NUMBER = re.compile(r"[-+]?[0-9.,]++.*")  # perhaps with a unit

_COMMENT_SIGNS = ("#", "%", "//")
_NO_COLUMN = 10**6
_ARROWS = ("-", "--", "->", "<->", "=>")

_Row = tuple[int, list[str]]


def recognise(source: Source) -> Fit:
    if any(_columns(own_fields(narrowed(line).replace("#", ""))) for line in source.head[:50]):
        return Fit.MARKED
    delimiter = delimiter_of(source.sample)
    rows = [row for line in source.sample if 2 <= len(row := line.split(delimiter)) <= 4]
    if 2 * len(rows) <= len([line for line in source.sample if not line.strip().isdigit()]):
        return Fit.NONE
    is_square = all(len(row) == len(rows) for row in rows)
    has_no_loops = is_square and all(row[at].strip() == "0" for at, row in enumerate(rows))
    is_matrix = has_no_loops or (is_square and source.origin is not None)
    if _has_ends(source) and not is_matrix:
        return Fit.FITS
    table = [(0, line.split(delimiter)) for line in source.sample]
    if counts := count_rows(table, is_whole=not source.is_cut):
        return Fit.FITS if len(table) - counts > 4 or counts == 2 else Fit.ODD
    return Fit.ODD if _is_like_a_graph(table) else Fit.FAINT


def read(source: Source) -> Iterator[Maze]:
    delimiter = delimiter_of(source.sample)
    lines = list(records(source.all_lines()))
    rows, comments = _rows(lines, delimiter, source)
    columns, rows = _under_header(rows, comments, source)
    edges = _with_plain_weights([_edge(row, columns, source) for row in rows], rows, source)
    _check_names(edges, comments, source)
    hints = noted_hints(source, lines)
    # Gephi's column "Type" says whether an edge is directed.
    if (kinds := {str(edge[2]).lower() for edge in edges}) in ({"directed"}, {"undirected"}):
        edges = [(a, b, None, weight) for a, b, _, weight in edges]
        hints = replace(hints, **({"directed": kinds == {"directed"}} | hints.overrides))
    elif kinds == {"directed", "undirected"}:
        raise InputError("some edges are directed and some are not", place=source.place())
    try:
        checked = read_edges(with_rounded_weights(edges, source.place()))
    except InputError as error:
        raise InputError(error.cause, place=source.place(rows[int(error.path[0])][0])) from None
    yield maze_from(checked, hints, source.place(rows[0][0] if rows else 1))


def write(mazes: Sequence[Maze]) -> str:
    edges = named_edges(maze := only(mazes))
    width = max((len(edge.to_data()) for edge in edges), default=2)
    rows = [(a, b, kind or "", format(w, "f" if w % 1 else "")) for a, b, kind, w in edges]
    return end_notes(maze) + csv_text(row[:width] for row in [tuple(_HEADINGS), *rows])


def _has_ends(source: Source) -> bool:
    return source.hints.is_sure or source.hints.with_notes(source.head).start is not None


def _rows(
    lines: list[tuple[int, str]], delimiter: str | None, source: Source
) -> tuple[list[_Row], list[_Row]]:
    """The rows, and the comments as rows, since a header may be written as one."""
    rows, comments = [], []
    for number, line in lines:
        if text := content(line):
            try:
                if text.count('"') % 2 and re.search(r'(^|[,;\s])"[^"]*$', text):
                    raise InputError("a quote is not closed on this line")
                row = fields(text, delimiter)
            except InputError as error:
                raise error.at(source.place(number)) from None
            while row and not row[-1]:
                row.pop()
            rows.append((number, row))
        elif line.startswith(_COMMENT_SIGNS):
            comments.append((number, narrowed(line).split(delimiter)))
    return rows, comments


def _columns(row: list[str]) -> dict[str, int] | None:
    """Where each part of an edge is, if this row is a header."""
    if len(row) > 100:
        return None
    words = [
        re.sub(r"\(.*|[ _]|^(edge|road)[ _]?(?=.)|(node[ _]?)?id$|node$", "", f.lower())
        for f in row
    ]
    columns = {}
    for part, pattern in _HEADINGS.items():
        for name in pattern.split("|", pattern.partition("(")[0].count("|")):
            if found := [at for at, word in enumerate(words) if re.fullmatch(name, word)]:
                columns.setdefault(part, found[0])
    if "from" not in columns or "to" not in columns:
        return None
    # Prose, such as "from here to there", has both words too.
    return columns if len(columns) > 2 or abs(columns["from"] - columns["to"]) == 1 else None


def _under_header(
    rows: list[_Row], comments: list[_Row], source: Source
) -> tuple[dict[str, int], list[_Row]]:
    first = rows[0][0] if rows else 0
    above = [(n, [f for at, f in enumerate(row) if at or f != "#"]) for n, row in comments]
    above = [(n, [f.strip("# ") for f in row]) for n, row in above if n < first]
    for number, header in [*rows[:20], *above]:
        if columns := _columns(header):
            below = [(n, row) for n, row in rows if n > number and row != header]
            ends = {header[columns["from"]], header[columns["to"]]}
            are_nodes = any(ends.intersection(row) for _, row in rows if row != header)
            if len(columns) > 2 or not are_nodes:
                columns |= _chosen_weight(header, columns, source.place(number), source)
                if unused := [f for at, f in enumerate(header) if f and at not in columns.values()]:
                    warn(source.place(number), f"these columns are not read: {brief(unused)}")
                return columns | {"all": len(header)}, below
    return _by_position(rows, source)


def _chosen_weight(
    header: list[str], columns: dict[str, int], place: Place, source: Source
) -> dict[str, int]:
    """The column that `--weight` names or numbers, which then is not the type's."""
    if (name := source.hints.weight) is None:
        return {}
    names = {str(at + 1): at for at in range(len(header))}
    names |= {title.lower(): at for at, title in enumerate(header)}
    if (at := names.get(str(name).lower())) is None:
        raise InputError(unknown("column", name, header), place=place)
    return {"weight": at} | ({"type": _NO_COLUMN} if columns.get("type") == at else {})


def _by_position(rows: list[_Row], source: Source) -> tuple[dict[str, int], list[_Row]]:
    counts = count_rows(rows, is_whole=True)
    opening, rows = rows[:2], list(dropwhile(lambda row: len(row[1]) < 2, rows[counts:]))
    if not rows or not _has_ends(source):
        is_graph = counts or _is_like_a_graph(rows)
        ask = "this edge list has no start or goal; give --start NODE and --goal NODE"
        raise NotAPuzzle(
            ask if is_graph else "the rows are not edges between shared nodes", place=source.place()
        )
    if not counts and opening[1:] and all(re.fullmatch(r"\d+", " ".join(r)) for _, r in opening):
        message = f"this may be the number of edges, but there are {len(rows):,}"
        warn(source.place(opening[1][0]), message)
    if len({len(row) for _, row in rows}) > 1:
        warn(source.place(), "the rows differ in length, yet each is read as a single edge")
    number, first = rows[0]
    if rows[1:] and not any({*first[:2]}.intersection(row[:2]) for _, row in rows[1:]):
        warn(source.place(number), f"read as an edge, though it joins nothing: {brief(first)}")
    nodes = {end for _, row in rows[1:] for end in row[:2]}
    if not counts and may_be_sizes(first, nodes, len(rows) - 1):
        cause = "is this an edge, or the numbers of nodes and edges? Put the header from,to first"
        raise InputError(f"{cause}, in place of any numbers", place=source.place(number))
    if first[1] in _ARROWS:
        raise InputError(f"write an edge without {first[1]!r}", place=source.place(number))
    thirds = [(number, row[2]) for number, row in rows[1:] or rows if len(row) > 2]
    is_numeric = thirds and all(_NUMBER.fullmatch(third) for _, third in thirds)
    columns = {part: at for at, part in enumerate([*_HEADINGS, "all"])}
    if source.hints.weight is not None:
        numbers = [str(at) for at, _ in enumerate(first, 1)]
        return columns | _chosen_weight(numbers, columns, source.place(number), source), rows
    if is_numeric and all(len(row) < 4 for _, row in rows):
        if not counts and not any(re.fullmatch(r"\d*\.\d+", row[-1]) for _, row in rows):
            cause = "is the third column a type or a weight? Say --weight 3, or add the header "
            raise InputError(f"{cause}from,to,type", place=source.place(number))
        columns |= {"type": _NO_COLUMN, "weight": 2}
    if counts and source.hints.with_notes(source.head).directed is None:
        message = "read as a count, above edges that go both ways; --directed makes them one-way"
        warn(source.place(opening[0][0]), message)
    return columns, rows


def _is_like_a_graph(rows: list[_Row]) -> bool:
    """The rows are of one length, and many of their ends are shared."""
    ends = [end.strip() for _, row in rows for end in row[:2]]
    is_table = len({len(row) for _, row in rows}) == 1 and len(rows) >= len(rows[0][1])
    are_points = any(end.startswith(("(", "[")) for end in ends)
    return is_table and not are_points and 4 * len(set(ends)) <= 3 * len(ends)


def _edge(row: _Row, columns: dict[str, int], source: Source) -> Any:
    number, cells = row
    tail, head, kind, weight = (
        cells[at] if (at := columns.get(part, len(cells))) < len(cells) else ""
        for part in _HEADINGS
    )
    if not tail or not head or len(cells) > columns["all"]:
        cause = f"an edge has two ends and at most {columns['all']} columns, not {brief(cells)}"
        raise InputError(cause, place=source.place(number))
    return tail, head, kind or None, weight


def _check_names(edges: list[Any], comments: list[_Row], source: Source) -> None:
    nodes = dict.fromkeys(end for edge in edges for end in edge[:2])
    for number, row in comments:
        if len(row) > 1 and row[0].strip() in nodes:
            cause = "is this a comment or a node? Put such names in quotes"
            raise InputError(cause, place=source.place(number))
    for what, names in (("nodes", nodes), ("types", dict.fromkeys(e[2] for e in edges if e[2]))):
        seen: dict[str, str] = {}
        for name in names:
            if (twin := seen.setdefault(name.casefold().removesuffix(".0"), name)) != name:
                warn(source.place(), f"{brief(twin)} and {brief(name)} are different {what}")
                break


def _with_plain_weights(edges: list[Any], rows: list[_Row], source: Source) -> list[Any]:
    """A weight may have a decimal comma, but no sign that may as well mark thousands."""
    has_commas, has_weights = any("," in e[3] for e in edges), any(e[3] for e in edges)
    for (number, _), (*_, weight) in zip(rows, edges, strict=True):
        if has_commas and re.fullmatch(r"[1-9][0-9]{0,2}[.,][0-9]{3}", weight):
            cause = f"is {weight} a decimal or thousands? Write weights as 1.5 and 1500"
            raise InputError(cause, place=source.place(number))
        if has_weights and not weight:
            warn(source.place(number), "an edge with no weight, such as this one, counts as 1")
            has_weights = False
    return [(*ends_and_type, weight.replace(",", ".") or 1) for *ends_and_type, weight in edges]
