"""Places as f-puzzles names them: from R1C1, with R0 and C0 just outside the grid."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

Spot = tuple[int, int]

_NAME = re.compile(r"\br(\d\d?)c(\d\d?)\b", re.IGNORECASE)


def spots(cells: Iterable[int], size: int) -> list[Spot]:
    return [(cell // size + 1, cell % size + 1) for cell in cells]


def named_in(written: object, size: int) -> list[Spot]:
    """The cells of the grid that a text or a value names, in order."""
    found = [(int(row), int(column)) for row, column in _NAME.findall(str(written))]
    return [spot for spot in found if _is_inside(spot, size)]


def name_of(spot: Spot) -> str:
    return f"R{spot[0]}C{spot[1]}"


def names(at: Iterable[Spot]) -> list[str]:
    return [name_of(spot) for spot in at]


def distance(a: Spot, b: Spot) -> int:
    """The square of the distance: 1 side by side, and 2 corner to corner."""
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2


def outside(line: Sequence[Spot]) -> str:
    """Where the clue stands that looks along a row or a column."""
    (row, column), (next_row, next_column) = line[:2]
    return name_of((2 * row - next_row, 2 * column - next_column))


def ray(start: Spot, step: Spot, size: int) -> list[Spot]:
    beyond = ((start[0] + n * step[0], start[1] + n * step[1]) for n in range(1, size + 1))
    return [spot for spot in beyond if _is_inside(spot, size)]


def is_line(at: Sequence[Spot]) -> bool:
    """Whether the eye can follow it: a king's moves, with no cell twice."""
    return 1 < len(at) == len(set(at)) and all(distance(a, b) <= 2 for a, b in pairwise(at))


def is_one_piece(at: Sequence[Spot]) -> bool:
    piece, rest = [at[0]], set(at) - {at[0]}
    for spot in piece:
        piece += (beside := {other for other in rest if distance(spot, other) == 1})
        rest -= beside
    return not rest


def _is_inside(spot: Spot, size: int) -> bool:
    return min(spot) >= 1 and max(spot) <= size
