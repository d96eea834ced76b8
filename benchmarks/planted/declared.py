"""Solvers of declared kinds, and of killer sudoku, with planted bugs."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby, pairwise, permutations, product
from typing import Any

from .specimen import Specimen

Grid = list[list[int]]


def knapsack(weights: list[int], worth: list[int], capacity: int, bug: str | None) -> list[int]:
    if bug == "greedy by worth for weight":
        take = [0] * len(weights)
        for item in sorted(range(len(weights)), key=lambda i: -worth[i] / weights[i]):
            take[item] = int(weights[item] <= capacity)
            capacity -= weights[item] * take[item]
        return take
    if bug == "no items, no answer":
        max(worth)
    best: dict[int, tuple[int, list[int]]] = {0: (0, [])}
    room = capacity - (bug == "an exact fit is refused")
    for weight, value in zip(weights, worth, strict=True):
        taken = {
            w + weight: (v + value, [*t, 1]) for w, (v, t) in best.items() if w + weight <= room
        }
        best = {w: (v, [*t, 0]) for w, (v, t) in best.items()}
        best |= {w: max(each, best.get(w, each)) for w, each in taken.items()}
    return max(best.values())[1]


def best_worth(capacity: int, wt: list[int], val: list[int], n: int, bug: str | None) -> int:
    """The textbook's order of arguments, and only the worth for an answer."""
    best = {0: 0}
    for item in range(n):
        for _ in range(2 if bug == "an item taken twice" and item == n - 1 > 4 else 1):
            for weight, value in list(best.items()):
                if (heavier := weight + wt[item]) <= capacity:
                    best[heavier] = max(best.get(heavier, 0), value + val[item])
    return max(best.values())


def tour(distances: Grid, bug: str | None) -> list[int]:
    def length(stops: list[int]) -> int:
        legs = pairwise(stops if bug == "the way home is free" else [*stops, 0])
        is_symmetric = bug == "distances taken for symmetric"
        return sum(
            distances[min(leg)][max(leg)] if is_symmetric else distances[leg[0]][leg[1]]
            for leg in legs
        )

    return min(([0, *rest] for rest in permutations(range(1, len(distances)))), key=length)


def successors(distances: Grid, bug: str | None) -> list[int]:
    stops = [0] if bug == "nearest neighbour" else tour(distances, bug)
    while left := [city for city in range(len(distances)) if city not in stops]:
        stops.append(min(left, key=distances[stops[-1]].__getitem__))
    return [stops[(stops.index(city) + 1) % len(stops)] for city in range(len(stops))]


def _queens(n: int, bug: str | None, placed: tuple[int, ...] = ()) -> Iterator[list[int]]:
    if len(placed) == n:
        yield list(placed)
        return
    last = n // 2 if bug == "half the first row, the middle forgotten" and not placed else n
    for column in range(1, last + 1):
        gaps = [(len(placed) - row, column - other) for row, other in enumerate(placed)]
        if not any(x in (0, y, y if bug == "one diagonal unchecked" else -y) for y, x in gaps):
            yield from _queens(n, bug, (*placed, column))


def queens(n: int, bug: str | None) -> list[int] | None:
    return next(_queens(n, bug), None)


def count_queens(n: int, bug: str | None) -> int:
    return sum(1 for _ in _queens(n, bug)) * (2 if bug else 1)


def nonogram(rows: Grid, columns: Grid, bug: str | None) -> Grid | None:
    def fits(line: Any, clue: list[int], is_column: bool) -> bool:
        runs, wanted = (
            [len(list(g)) for is_set, g in groupby(line) if is_set],
            [n for n in clue if n],
        )
        if is_column and bug == "columns checked by their sums":
            return sum(runs) == sum(wanted)
        return runs == (clue if bug == "a clue of 0 taken for a run" else wanted)

    lines = list(product((0, 1), repeat=len(columns)))
    for grid in product(*([line for line in lines if fits(line, clue, False)] for clue in rows)):
        if all(fits([row[c] for row in grid], clue, True) for c, clue in enumerate(columns)):
            return [list(row) for row in grid]
    return None


def hitori(numbers: Grid, bug: str | None) -> Grid | None:
    cells = list(product(range(len(numbers)), range(len(numbers[0]))))

    def is_connected(white: set[tuple[int, int]]) -> bool:
        steps = [(0, 1), (1, 0), (0, -1), (-1, 0)]
        steps += [(1, 1), (1, -1), (-1, 1), (-1, -1)] * (bug == "connected across corners")
        reached = sorted(white)[:1]
        for r, c in reached:
            reached += {(r + y, c + x) for y, x in steps} & white - set(reached)
        return len(reached) == len(white)

    def search(at: int, white: set[tuple[int, int]]) -> set[tuple[int, int]] | None:
        if at == len(cells):
            return white if is_connected(white) else None
        r, c = cells[at]
        if not any((y == r or x == c) and numbers[y][x] == numbers[r][c] for y, x in white) and (
            found := search(at + 1, white | {(r, c)})
        ):
            return found
        above = not r or (r - 1, c) in white or bug == "shaded cells may touch in a column"
        return search(at + 1, white) if above and (not c or (r, c - 1) in white) else None

    if (white := search(0, set())) is None:
        return None
    return [[int((r, c) not in white) for c in range(len(row))] for r, row in enumerate(numbers)]


def killer(
    rows: Grid, cages: list[tuple[int, list[tuple[int, int]]]], bug: str | None
) -> Grid | None:
    def is_sound(digits: list[int]) -> bool:
        return len(filled := [d for d in digits if d]) == len(set(filled))

    def keeps_cages() -> bool:
        for total, cells in cages:
            digits = [rows[r][c] for r, c in cells]
            is_short = all(digits) and sum(digits) < total and bug != "a cage may fall short"
            is_distinct = is_sound(digits) or bug == "a cage may repeat a digit"
            if sum(digits) > total or is_short or not is_distinct:
                return False
        return True

    def options(r: int, c: int) -> set[int]:
        box = (rows[r - r % 3 + y][c - c % 3 + x] for y in range(3) for x in range(3))
        return set(range(1, 10)) - {*rows[r], *(row[c] for row in rows), *box}

    if not keeps_cages():
        return None
    blanks = [(options(r, c), r, c) for r in range(9) for c in range(9) if not rows[r][c]]
    if not blanks:
        return rows
    digits, r, c = min(blanks, key=lambda blank: len(blank[0]))
    for rows[r][c] in sorted(digits):
        if killer(rows, cages, bug):
            return rows
    rows[r][c] = 0
    return None


_CAGES = {"rules": ["cage"]}

SPECIMENS = [
    Specimen(*entry)
    for entry in [
        ("knapsack", "greedy by worth for weight", knapsack, "suboptimal"),
        ("knapsack", "an exact fit is refused", knapsack, "suboptimal"),
        ("knapsack", "no items, no answer", knapsack, "crash"),
        ("knapsack", "an item taken twice", best_worth, "wrong_cost"),
        ("tsp", "nearest neighbour", successors, "suboptimal"),
        ("tsp", "the way home is free", tour, "suboptimal"),
        ("tsp", "distances taken for symmetric", tour, "suboptimal"),
        ("n_queens", "one diagonal unchecked", queens, "invalid"),
        (
            "n_queens",
            "half the first row, the middle forgotten",
            count_queens,
            "wrong_count",
            {"task": "count"},
        ),
        ("nonogram", "columns checked by their sums", nonogram, "invalid"),
        ("nonogram", "a clue of 0 taken for a run", nonogram, "false_unsolvable"),
        ("hitori", "connected across corners", hitori, "invalid"),
        ("hitori", "shaded cells may touch in a column", hitori, "invalid"),
        ("sudoku", "a cage may fall short", killer, "invalid", _CAGES),
        ("sudoku", "a cage may repeat a digit", killer, "invalid", _CAGES),
    ]
]
