"""Which tiles share a table, and which tables are the same one turned or mirrored.

A *pattern* is a group of tiles. Its *table*, or pattern database, holds the fewest moves of those
tiles alone that bring them to their goal cells, or *homes*. A *view* splits all the tiles into
patterns, so its distances add up to a lower bound. Every board has two views, and the larger sum
counts.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from ...cache import cache_folder

Size = Literal["standard", "large"]

FORMAT_VERSION = 1
MOST_CELLS = 25
_MOST_TILES = 8
_MOST_PLACEMENTS = {"standard": 165_000_000, "large": 600_000_000}

# A letter for each pattern, with the blank's home first. The second view is the transpose.
_KNOWN_SPLITS = {
    (4, "standard"): ".aab aabb aabb cccb",
    (4, "large"): ".aaa aaaa bbbb bbbb",
    (5, "standard"): ".aabb aaabb ccabb ccddd ccddd",
}


@dataclass(frozen=True, order=True)
class TableId:
    """Identifies a pattern database.

    Sets of cells are bit masks, and `region` is where the blank may end up.
    """

    height: int
    width: int
    homes: int
    region: int

    @property
    def size(self) -> int:
        return self.homes.bit_count()

    @property
    def path(self) -> Path:
        name = f"{self.height}x{self.width}-{self.homes:x}-{self.region:x}.bits"
        return cache_folder(f"tables/v{FORMAT_VERSION}") / name


@dataclass(frozen=True)
class Pattern:
    """Some tiles, their table, and for each cell of the board the table's name for it."""

    tiles: tuple[int, ...]
    table: TableId
    frame: tuple[int, ...]


View = tuple[Pattern, ...]


@cache
def views_for(height: int, width: int, blank_home: int, size: Size) -> tuple[View, ...]:
    """Two views, or none for a shape that has no tables."""
    if height * width > MOST_CELLS or min(height, width) < 2:
        return ()
    short, long = sorted((height, width))
    upright = min(_frames(height, width), key=lambda frame: frame[blank_home])
    views = []
    for labels in _splits(short, long, upright[blank_home], size):
        groups: dict[str, list[int]] = {}
        for tile, cell in enumerate(upright):
            if tile != blank_home:
                groups.setdefault(labels[cell], []).append(tile)
        views.append(tuple(pattern(height, width, blank_home, g) for g in groups.values()))
    return tuple(views)


def pattern(height: int, width: int, blank_home: int, tiles: list[int]) -> Pattern:
    """Of the tables that would serve these tiles, the one with the least name."""
    short, long = sorted((height, width))

    def seen_through(frame: tuple[int, ...]) -> Pattern:
        homes = sum(1 << frame[tile] for tile in tiles)
        region = _region(short, long, homes, frame[blank_home])
        return Pattern(tuple(tiles), TableId(short, long, homes, region), frame)

    return min(map(seen_through, _frames(height, width)), key=lambda each: each.table)


def _frames(height: int, width: int) -> list[tuple[int, ...]]:
    """Every way to lay the board on one that is no higher than wide."""
    frames = []
    for rows in (range(height), range(height)[::-1]):
        for columns in (range(width), range(width)[::-1]):
            if height <= width:
                frames.append(tuple(row * width + column for row in rows for column in columns))
            if height >= width:
                frames.append(tuple(column * height + row for row in rows for column in columns))
    return frames


def _region(height: int, width: int, walls: int, start: int) -> int:
    region, waiting = 0, [divmod(start, width)]
    while waiting:
        row, column = waiting.pop()
        if 0 <= row < height and 0 <= column < width:
            bit = 1 << row * width + column
            if not bit & (walls | region):
                region |= bit
                waiting += [(row + step, column) for step in (-1, 1)]
                waiting += [(row, column + step) for step in (-1, 1)]
    return region


def _splits(height: int, width: int, blank_home: int, size: Size) -> list[list[str]]:
    """For each view, a label for each cell."""
    row, column = divmod(blank_home, width)
    drawn = _KNOWN_SPLITS.get((width, size)) or _KNOWN_SPLITS.get((width, "standard"))
    if height == width and drawn:
        labels = list(drawn.replace(" ", ""))
        mirrored = _with_blank_at(labels, width, column, row)
        transposed = [label for start in range(width) for label in mirrored[start::width]]
        return [_with_blank_at(labels, width, row, column), transposed]
    cells = [cell for cell in range(height * width) if cell != blank_home]
    fitting = range(1, _MOST_TILES + 1)
    most = max(n for n in fitting if math.perm(height * width, n) <= _MOST_PLACEMENTS[size])
    orders = (
        sorted(cells, key=lambda cell: (-(cell % width), cell)),
        sorted(cells, key=lambda cell: _along_bands(cell, width)),
    )
    places = ({cell: place for place, cell in enumerate(order)} for order in orders)
    return [[str(at.get(cell, 0) // most) for cell in range(height * width)] for at in places]


def _with_blank_at(labels: list[str], width: int, row: int, column: int) -> list[str]:
    """Slide the blank there from the first cell, which keeps each pattern nearly in one piece."""
    labels, blank = labels.copy(), 0
    for step in [1] * column + [width] * row:
        labels[blank], labels[blank + step] = labels[blank + step], labels[blank]
        blank += step
    return labels


def _along_bands(cell: int, width: int) -> tuple[int, int, int]:
    """Orders cells to and fro along bands two rows high, so that runs of them are compact."""
    row, column = divmod(cell, width)
    band = row // 2
    return band, -column if band % 2 else column, row
