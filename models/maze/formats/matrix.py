"""Typed adjacency matrices: 0 is no road, and 1, 2, 3 or a capital letter is a road's type."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile

from ...errors import InputError, brief
from ...files.sources import Fit, Source, warn
from ...files.text import content, csv_text, delimiter_of, own_fields
from ..puzzle import Maze
from .graphs import end_notes, maze_from, named_edges, noted_hints, only

_NO_ROAD = ("0", "", ".", "-")
_USUAL = re.compile(r"[0-3A-Z.-]?")
_MOST_NODES = 2000  # to write: the matrix grows with their square

_Row = tuple[int, list[str]]


def recognise(source: Source) -> Fit:
    whole = _rows(enumerate(source.head, 1))
    names, rows = _labelled(whole)
    size = len(rows[0][1]) if rows else 0
    is_tall_enough = len(rows) == size or (source.is_cut and len(rows) < size)
    if size < 2 or not is_tall_enough or any(len(cells) != size for _, cells in rows):
        return Fit.FAINT if size > 4 and source.hints.kind else Fit.NONE
    symbols = {cell for _, cells in rows for cell in cells}
    is_usual = all(map(_USUAL.fullmatch, symbols))
    if names and size < len(whole[-1][1]) and (is_usual or source.hints.kind):
        return Fit.MARKED  # The same names are along the top and down the side.
    if not is_usual:
        is_likely = _has_no_loops(rows) and not source.is_cut and _is_symmetric(rows)
    elif source.hints.kind:
        is_likely = not symbols.isdisjoint(_NO_ROAD)
    else:  # A sudoku has dots for blanks, or more symbols.
        is_likely = (
            size > 2 and "0" in symbols and symbols.isdisjoint(".-") and 1 < len(symbols) < 7
        )
    return Fit.FITS if is_likely else Fit.FAINT


def read(source: Source) -> Iterator[Maze]:
    lines = source.all_lines()
    names, rows = _labelled(_rows(lines))
    symbols = {cell for _, cells in rows for cell in cells}
    is_plainly_a_matrix = _has_no_loops(rows) and _is_symmetric(rows)
    if not names and symbols == {"0", "1"} and not is_plainly_a_matrix and not source.hints.format:
        message = "read as an adjacency matrix, but it may be a grid of walls and floor"
        warn(source.place(), f"{message}; say --format matrix or --format cells")
    names = names or [str(number) for number in range(1, len(rows) + 1)]
    place = source.place(rows[0][0] if rows else None)
    for number, cells in rows:
        _check(cells, len(rows), source, number)
    if len(set(names)) != len(rows):
        raise InputError(f"{len(set(names))} different names head {len(rows)} rows", place=place)
    hints = noted_hints(source, lines)
    roads = {
        (tail, head): cell
        for tail, (_, cells) in enumerate(rows)
        for head, cell in enumerate(cells)
        if cell not in _NO_ROAD
    }
    if hints.directed is None:
        if len({tail < head for tail, head in roads if tail != head}) == 1:
            cause = "only one triangle of this matrix is filled; say --directed or --undirected"
            raise InputError(cause, place=place)
        hints = replace(hints, directed=not _is_symmetric(rows))
    edges = [
        (names[tail], names[head], kind)
        for (tail, head), kind in roads.items()
        if hints.directed or tail <= head or roads.get((head, tail)) != kind
    ]
    yield maze_from(edges, hints, place, names)


def write(mazes: Sequence[Maze]) -> str:
    graph = (maze := only(mazes)).graph
    if len(graph.names) > _MOST_NODES:
        raise InputError(f"it holds at most {_MOST_NODES:,} nodes")
    cells = [["0"] * len(graph.names) for _ in graph.names]
    for edge in named_edges(maze):
        if edge.type is None:
            raise InputError("it holds only edges that have a type")
        tail, head = graph.numbers[edge.tail], graph.numbers[edge.head]
        cells[tail][head] = edge.type
        if not maze.directed:
            cells[head][tail] = edge.type
    rows = [[name, *row] for name, row in zip(graph.names, cells, strict=True)]
    return end_notes(maze) + csv_text([["", *graph.names], *rows])


def _rows(lines: Iterable[tuple[int, str]]) -> list[_Row]:
    """The rows below any title."""
    rows = [(n, cells) for n, line in lines if (cells := _cells(content(line)))]
    if rows and all(cells[-1] == "" for _, cells in rows):
        rows = [(number, cells[:-1]) for number, cells in rows]
    width = len(rows[-1][1]) if rows else 0

    def is_title(row: _Row) -> bool:
        words = [cell for cell in row[1] if cell]
        return not width - 1 <= len(words) <= width and not all(map(_USUAL.fullmatch, words))

    return list(dropwhile(is_title, rows))


def _cells(text: str) -> list[str]:
    text = re.sub(r"[\[\]{}]", "", text.strip(" ").removesuffix("],"))
    if re.fullmatch(r"[0-9]{3,}", text):
        return list(text)
    cells = own_fields(text) if delimiter_of([text]) else text.replace("|", " ").split()
    return [cell[0] if re.fullmatch(r"[0-9]\.0*", cell) else cell for cell in cells]


def _labelled(rows: list[_Row]) -> tuple[list[str] | None, list[_Row]]:
    """The nodes' names, from a header and perhaps a first column, and the rows without them."""
    if len(rows) < 2:
        return None, rows
    header, body = rows[0][1], rows[1:]
    width, firsts = len(body[0][1]), [cells[0] if cells else "" for _, cells in body]
    names = header[-(width - 1) :]
    is_distinct = len(set(names)) == len(names)
    has_corner = len(header) == width - 1 or not header[0].isdigit()
    if is_distinct and has_corner and _folded(firsts) == _folded(names[: len(firsts)]):
        return firsts + names[len(firsts) :], [(number, cells[1:]) for number, cells in body]
    if len(body) == width == len(header) == len(set(header)) and not header[0].isdigit():
        return header, body
    return None, rows


def _folded(names: list[str]) -> list[str]:
    return list(map(str.casefold, names))


def _has_no_loops(rows: list[_Row]) -> bool:
    return all(cells[at : at + 1] == ["0"] for at, (_, cells) in enumerate(rows))


def _is_symmetric(rows: list[_Row]) -> bool:
    cells = [tuple("0" if cell in _NO_ROAD else cell for cell in row) for _, row in rows]
    return cells == list(zip(*cells, strict=True))


def _check(cells: list[str], size: int, source: Source, number: int) -> None:
    if len(cells) != size:
        cause = f"this row has {len(cells)} cells, but the matrix has {size} rows"
        raise InputError(cause, place=source.place(number))
    odd = next((cell for cell in cells if not _USUAL.fullmatch(cell)), None)
    if odd and source.hints.format != "matrix":
        cause = f"is {brief(odd)} a type? Then say --format matrix; weights need an edge list"
        raise InputError(cause, place=source.place(number))
