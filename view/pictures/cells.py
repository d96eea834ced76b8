"""The geometry of groups of square cells. A spot is a cell's column + row * 1j, from 0."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator

from ..shapes import Point

CELL = 48
SIDES = (1, 1j, -1, -1j)

Spot = complex


def centre(spot: Spot) -> Point:
    return (spot + 0.5 + 0.5j) * CELL


def reading_order(spot: Spot) -> tuple[float, float]:
    return spot.imag, spot.real


def connected_parts(spots: Iterable[Spot]) -> Iterator[list[Spot]]:
    ordered = sorted(set(spots), key=reading_order)
    rest = set(ordered)
    for first in ordered:
        if first in rest:
            rest.remove(first)
            part = [first]
            for spot in part:
                part += (touching := rest.intersection(spot + side for side in SIDES))
                rest -= touching
            yield part


def outline(cells: Collection[Spot], inset: float = 0) -> list[list[Point]]:
    """The strokes of the border round the cells, this far inside it."""
    spots, strokes = set(cells), []
    for spot in sorted(spots, key=reading_order):
        for out in (side for side in SIDES if spot + side not in spots):
            middle, ends = centre(spot) + out * (CELL / 2 - inset), []
            for along in (out * 1j, out * -1j):
                # The border turns inwards, turns outwards, or goes straight on.
                turn = -1 if spot + along not in spots else int(spot + along + out in spots)
                ends.append(middle + along * (CELL / 2 + turn * inset))
            strokes.append(ends)
    return strokes
