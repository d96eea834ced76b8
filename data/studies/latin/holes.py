"""Makes Latin squares with holes, which therefore have at least one completion."""

from random import Random
from typing import Any


def with_holes(order: int, holes: int, rng: Random) -> dict[str, Any]:
    rows: list[list[Any]] = []
    for _ in range(order):
        rows.append(_next_row(rows, order, rng))
    for cell in rng.sample(range(order * order), holes):
        rows[cell // order][cell % order] = None
    return {"kind": "latin/square.yaml", "clues": rows}


def _next_row(rows: list[list[int]], order: int, rng: Random) -> list[int]:
    """Match the columns to numbers that they lack. By Hall's theorem, that can always be done."""
    column_of: dict[int, int] = {}

    def place(column: int, tried: set[int]) -> bool:
        for number in rng.sample(range(1, order + 1), order):
            if number not in tried and all(row[column] != number for row in rows):
                tried.add(number)
                if number not in column_of or place(column_of[number], tried):
                    column_of[number] = column
                    return True
        return False

    for column in range(order):
        place(column, set())
    return sorted(column_of, key=column_of.__getitem__)
