"""Single-digit patterns: two to four strong links, each end seeing the start of the next.

A *strong link* is a house in which the digit goes in one part or the other. A part is one cell or,
in a *grouped* link, several in a line or box. If the first link's start is not the digit then the
last link's end is, so no cell that sees both can be.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from .board import Board
from .layout import House, Layout
from .sets import members
from .step import Finding

_BASE_TENTHS = {2: 40, 3: 54, 4: 58}
_LONGER = {3: "three_strong_links", 4: "four_strong_links"}


class Link(NamedTuple):
    house: House
    start: int
    end: int
    cells: int
    seeing_start: int
    seeing_end: int


Path = tuple[Link, ...]


def strong_links(board: Board, length: int) -> Iterator[Finding]:
    found = []
    for digit, spots in enumerate(board.spots):
        board.run.tick()
        found += [(path, digit, victims) for path, victims in _useful(board.layout, spots, length)]
    found.sort(key=lambda each: (_tenths(each[0]), -each[2].bit_count()))
    for path, digit, victims in found:
        lost = board.candidates(victims, 1 << digit)
        text = f"{_argument(board, path, digit)} Either way, {board.cannot(lost)}."
        yield Finding(_name(path), _tenths(path), sum(link.cells for link in path), text, lost)


@lru_cache(maxsize=1 << 10)
def _useful(layout: Layout, spots: int, length: int) -> list[tuple[Path, int]]:
    """The paths of one digit that rule something out, and the cells in which they do."""
    found = []
    for path, used in _paths(layout, spots, length):
        first, last = path[0], path[-1]
        if first.start > last.end:
            continue  # the same path from its other end
        victims = first.seeing_start & last.seeing_end
        if not first.start & ~last.seeing_end:  # a ring, in which every joint holds the digit
            for link, following in zip(path, path[1:], strict=False):
                victims |= link.seeing_end & following.seeing_start
        if victims := victims & spots & ~used:
            found.append((path, victims))
    return found


@lru_cache(maxsize=1 << 7)
def _paths(layout: Layout, spots: int, length: int) -> list[tuple[Path, int]]:
    """Every path of links that share no cell, and its cells."""
    successors = _successors(layout, spots)
    if length == 1:
        return [((link,), link.cells) for link in successors]
    return [
        ((*path, link), used | link.cells)
        for path, used in _paths(layout, spots, length - 1)
        for link in successors[path[-1]]
        if not used & link.cells
    ]


@lru_cache(maxsize=1 << 7)
def _successors(layout: Layout, spots: int) -> dict[Link, list[Link]]:
    seeing = layout.seeing
    links = {
        (start, end): Link(house, start, end, start | end, seeing(start), seeing(end))
        for house in layout.houses  # boxes come first, so a line replaces a box with the same link
        if spots & house.bits
        for one, other in _splits(layout, house, spots & house.bits)
        for start, end in ((one, other), (other, one))
    }.values()
    return {link: [to for to in links if not to.start & ~link.seeing_end] for link in links}


@lru_cache(maxsize=1 << 14)
def _splits(layout: Layout, house: House, spots: int) -> list[tuple[int, int]]:
    """The ways to cut a digit's places in a house in two, each part within another house."""
    parts = {spots & other.bits for cell in members(spots) for other in layout.houses_of[cell]}
    return [
        (part, rest)
        for part in sorted(parts)
        if (rest := spots & ~part) and layout.seeing(rest) & ~house.bits
    ]


def _tenths(path: Path) -> int:
    base = _BASE_TENTHS[len(path)]
    if any(link.cells.bit_count() > 2 for link in path):
        return base + 3
    shapes = {link.house.shape for link in path}
    return base + bool(shapes - {"row", "column"}) + (shapes >= {"row", "column"})


def _name(path: Path) -> str:
    if len(path) > 2:
        return _LONGER[len(path)]
    if in_boxes := [link for link in path if link.house.shape not in ("row", "column")]:
        grouped = any(link.cells.bit_count() > 2 for link in in_boxes)
        return "empty_rectangle" if grouped else "turbot_fish"
    return "skyscraper" if path[0].house.shape == path[1].house.shape else "two_string_kite"


def _argument(board: Board, path: Path, digit: int) -> str:
    first, *others = path
    names = board.names
    text = (
        f"In {first.house.name}, {digit} is either in {names(first.start, 'or')} "
        f"or else in {names(first.end, 'or')}. In the second case"
    )
    text += ", and then".join(
        f" it is not in {names(link.start, 'or')}, so {link.house.name} has it in "
        f"{names(link.end, 'or')}"
        for link in others
    )
    if not first.start & ~path[-1].seeing_end:
        text += ". The links form a ring, so the first case runs round it the other way"
    return text + "."
