"""Single-digit patterns: two to four strong links, each end seeing the start of the next.

A *strong link* is a house in which the digit goes in one part or the other. A part is one cell or,
in a *grouped* link, several in a line or box. If the first link's start is not the digit then the
last link's end is, so no cell that sees both can be.
"""

from collections.abc import Iterator
from functools import lru_cache, reduce
from itertools import pairwise
from operator import or_
from typing import NamedTuple

from .board import Board
from .layout import House, Layout
from .placements import may_lose_a_spot
from .sets import members
from .step import Deduction

_BASE_TENTHS = {2: 40, 3: 54, 4: 58}
_LONGER = {3: "three_strong_links", 4: "four_strong_links"}


class StrongLink(NamedTuple):
    house: House
    start: int
    end: int
    cells: int
    seeing_start: int
    seeing_end: int


Path = tuple[StrongLink, ...]


def strong_links(board: Board, length: int) -> Iterator[Deduction]:
    found = []
    for digit, spots in enumerate(board.spots):
        board.run.tick()
        found += [(path, digit, victims) for path, victims in _useful(board.layout, spots, length)]
    found.sort(key=lambda each: (_tenths(each[0]), -each[2].bit_count()))
    for path, digit, victims in found:
        lost = board.candidates(victims, 1 << digit)
        text = f"{_argument(board, path, digit)} Either way, {board.cannot(lost)}."
        yield Deduction(_name(path), _tenths(path), sum(link.cells for link in path), text, lost)


@lru_cache(maxsize=1 << 10)
def _useful(layout: Layout, spots: int, length: int) -> list[tuple[Path, int]]:
    """The paths of one digit that rule something out, and the cells in which they do."""
    if not may_lose_a_spot(layout, spots):
        return []
    links, successors = _graph(layout, spots)
    # A path so far, the cells where it may yet rule the digit out, and its own cells.
    paths: list[tuple[tuple[int, ...], int, int]] = [((), spots, 0)]
    for to_go in range(length, 0, -1):
        reach = _reach(layout, spots, to_go)
        paths = [
            ((*path, i), narrowed, used | link.cells)
            for path, targets, used in paths
            for i in (successors[path[-1]] if path else range(len(links)))
            if not used & (link := links[i]).cells
            and (
                narrowed := reach[i]
                & ~link.cells
                & (targets if path else spots & link.seeing_start)
            )
        ]
    found = []
    for indices, victims, used in paths:
        path = tuple(links[i] for i in indices)
        if _is_ring(path):
            for link, following in pairwise(path):
                victims |= link.seeing_end & following.seeing_start & spots & ~used
        found.append((path, victims))
    return found


@lru_cache(maxsize=1 << 8)
def _reach(layout: Layout, spots: int, length: int) -> list[int]:
    """For each link, the cells that see the end of some path of this length that it starts."""
    links, successors = _graph(layout, spots)
    if length == 1:
        return [link.seeing_end for link in links]
    shorter = _reach(layout, spots, length - 1)
    return [reduce(or_, map(shorter.__getitem__, following), 0) for following in successors]


@lru_cache(maxsize=1 << 7)
def _graph(layout: Layout, spots: int) -> tuple[list[StrongLink], list[list[int]]]:
    """One digit's links, and for each those that can follow it."""
    # Boxes come first, so a line replaces a box with the same link.
    by_ends = {
        (link.start, link.end): link
        for house in layout.houses
        if spots & house.bits
        for link in _links(layout, house, spots & house.bits)
    }
    links = list(by_ends.values())
    starts = [(i, link.start) for i, link in enumerate(links)]
    nearby = (link.seeing_end & ~link.cells for link in links)
    return links, [[i for i, start in starts if start & seen == start] for seen in nearby]


@lru_cache(maxsize=1 << 14)
def _links(layout: Layout, house: House, spots: int) -> list[StrongLink]:
    """The ways to cut a digit's places in a house in two, each part within another house."""
    parts = {spots & other.bits for cell in members(spots) for other in layout.houses_of[cell]}
    cuts = {
        ends
        for part in parts
        if (rest := spots & ~part) and layout.seeing(rest) & ~house.bits
        for ends in ((part, rest), (rest, part))
    }
    return [StrongLink(house, *ends, spots, *map(layout.seeing, ends)) for ends in sorted(cuts)]


def _is_ring(path: Path) -> bool:
    """In a ring, the two parts that meet at any joint hold the digit between them."""
    return not path[0].start & ~path[-1].seeing_end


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
    return "skyscraper" if len({link.house.shape for link in path}) == 1 else "two_string_kite"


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
    if _is_ring(path):
        text += ". The links form a ring, so the first case runs round it the other way"
    return text + "."
