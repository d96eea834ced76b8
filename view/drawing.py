"""Writes puzzles to a file: as one picture, as a sheet of several, or as a booklet."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ..models.errors import InputError, Place
from ..models.files.writing import replacing
from ..models.kind import part
from ..models.puzzle import Puzzle
from ..solvers.result import Result
from .answers import result_picture, short_name
from .palette import INK, MUTED
from .pictures import picture
from .pictures.layout import fitted, tiled
from .rendering.svg import to_svg
from .shapes import Group, Picture, Text

Entry = tuple[Puzzle, Result | None]

_MOST_ON_A_SHEET = 100
_PAGE_WIDTH, _PAGE_HEIGHT = 794, 1123  # A4
_PAGE_MARGIN, _HEADING = 44, 30
_SMALLEST_SCALE = {"Puzzles": 0.66, "Solutions": 0.42}
_COLUMNS_AND_ROWS = ((3, 4), (3, 3), (2, 3), (2, 2), (1, 2), (1, 1))


def check_target(path: Path, count: int) -> None:
    """Raise an `InputError` unless such a file can hold this many puzzles."""
    suffix, place = path.suffix.lower(), Place(str(path))
    if suffix not in (".svg", ".png", ".pdf"):
        raise InputError("a picture's name ends in .svg, .png or .pdf", place=place)
    if suffix != ".pdf" and count > _MOST_ON_A_SHEET:
        cause = f"one picture holds up to {_MOST_ON_A_SHEET} puzzles; a .pdf takes all {count:,}"
        raise InputError(cause, place=place)


def is_booklet(path: Path, count: int) -> bool:
    return count > 1 and path.suffix.lower() == ".pdf"


def answer_if_shown(
    puzzle: Puzzle, solve: Callable[[Puzzle], Result], is_shown: bool | None
) -> Result | None:
    """Unless told otherwise, a puzzle that people fill in on paper is left for them to solve."""
    if is_shown is None:
        is_shown = not getattr(part(puzzle.kind, "view", "picture"), "IS_FILLED_IN", False)
    return solve(puzzle) if is_shown else None


def write(entries: Sequence[Entry], path: Path) -> None:
    """Each puzzle, with its result if it has one, in the format that the path's suffix names."""
    check_target(path, len(entries))
    pages = booklet(entries) if is_booklet(path, len(entries)) else [_sheet(entries)]
    with replacing(path) as draft, draft.open("wb") as file:
        if path.suffix.lower() == ".svg":
            file.write(f"{to_svg(pages[0])}\n".encode())
            return
        from .rendering.paged import write_pdf, write_png

        if path.suffix.lower() == ".png":
            write_png(pages[0], file)
        else:
            write_pdf(pages, file)


def booklet(entries: Sequence[Entry]) -> list[Picture]:
    """Pages of numbered puzzles, then pages of their solutions."""
    puzzles, solutions = [], []
    for number, (puzzle, result) in enumerate(entries, 1):
        title = f"{number}. {_title(puzzle)}"
        puzzles.append(picture(puzzle, None, title))
        solutions += [result_picture(puzzle, result, title)] if result else []
    sections = {"Puzzles": puzzles, "Solutions": solutions}
    bodies = [(name, body) for name, shown in sections.items() for body in _bodies(name, shown)]
    return [_page(name, body, number) for number, (name, body) in enumerate(bodies, 1)]


def _sheet(entries: Sequence[Entry]) -> Picture:
    pictures = [
        result_picture(puzzle, result, _title(puzzle))
        if result
        else picture(puzzle, None, _title(puzzle))
        for puzzle, result in entries
    ]
    if len(pictures) == 1:
        return pictures[0]
    sheet = tiled(pictures, math.ceil(math.sqrt(len(pictures))))
    return replace(sheet, description=f"{len(pictures)} puzzles")


def _title(puzzle: Puzzle) -> str:
    rating = puzzle.meta.get("rating")
    return short_name(puzzle) + (f", rated {rating}" if isinstance(rating, int | float) else "")


def _bodies(heading: str, pictures: Sequence[Picture]) -> Iterator[Picture]:
    """Each page takes as many of the next pictures as stay large enough to use."""
    width, height = _PAGE_WIDTH - 2 * _PAGE_MARGIN, _PAGE_HEIGHT - 2 * _PAGE_MARGIN - _HEADING
    done = 0
    while done < len(pictures):
        for columns, rows in _COLUMNS_AND_ROWS:
            batch, slot = pictures[done : done + columns * rows], (width / columns, height / rows)
            scale = min(min(slot[0] / each.width, slot[1] / each.height) for each in batch)
            if scale >= _SMALLEST_SCALE[heading] or columns * rows == 1:
                yield tiled([fitted(each, *slot, most=1.3) for each in batch], columns)
                done += len(batch)
                break


def _page(heading: str, body: Picture, number: int) -> Picture:
    shapes = [
        Text(complex(_PAGE_WIDTH / 2, _PAGE_MARGIN + 8), heading, 18, INK, bold=True),
        Group(body.shapes, complex(_PAGE_MARGIN, _PAGE_MARGIN + _HEADING)),
        Text(complex(_PAGE_WIDTH / 2, _PAGE_HEIGHT - _PAGE_MARGIN + 6), str(number), 11, MUTED),
    ]
    return Picture(_PAGE_WIDTH, _PAGE_HEIGHT, shapes)
