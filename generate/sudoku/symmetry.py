"""Symmetries of the pattern of givens."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal

Symmetry = Literal["none", "point", "mirror", "diagonal"]

_IMAGES: dict[Symmetry, Callable[[int, int, int], tuple[int, int]]] = {
    "none": lambda row, column, last: (row, column),
    "point": lambda row, column, last: (last - row, last - column),
    "mirror": lambda row, column, last: (row, last - column),
    "diagonal": lambda row, column, last: (column, row),
}
SYMMETRIES = tuple(_IMAGES)


def partners(symmetry: Symmetry, size: int) -> list[int]:
    """Each cell's image, which may be the cell itself."""
    images = (_IMAGES[symmetry](*divmod(cell, size), size - 1) for cell in range(size * size))
    return [row * size + column for row, column in images]
