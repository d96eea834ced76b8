"""Sudoku solvers with planted bugs."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from math import isqrt

from .specimen import Specimen

Rows = list[list[int]]

_CAPS: dict[str | None, int] = {"counts only to two": 2, "counts only to 1,000": 1000}

_answers: dict[object, Rows | None] = {}


def _houses(size: int, bug: str | None, diagonals: bool) -> list[list[int]]:
    """The houses of each cell."""
    height = isqrt(size)
    width = size // height
    if bug == "boxes on their side":
        height, width = width, height
    houses = []
    for row, column in (divmod(cell, size) for cell in range(size * size)):
        own = [row, size + column]
        if bug != "boxes ignored":
            own.append(2 * size + row // height * height + column // width)
        if diagonals and row == column:
            own.append(3 * size)
        if (
            diagonals
            and row + column == size - 1
            and not (bug == "centre on one diagonal" and row == column)
        ):
            own.append(3 * size + 1)
        houses.append(own)
    return houses


def solutions(rows: Rows, bug: str | None, diagonals: bool = False) -> Iterator[Rows]:
    """Backtracking on the cell with the fewest candidates."""
    size, cells = len(rows), [digit for row in rows for digit in row]
    houses, used, guesses = _houses(size, bug, diagonals), [0] * (3 * size + 2), 0
    every = (1 << size + (bug != "the highest digit never tried")) - 2

    def toggle(cell: int, digit: int) -> None:
        for house in houses[cell]:
            used[house] ^= 1 << digit

    def candidates(cell: int) -> int:
        taken = 0
        for house in houses[cell]:
            taken |= used[house]
        return every & ~taken

    def search(blanks: list[int]) -> Iterator[Rows]:
        nonlocal guesses
        if not blanks:
            yield [cells[at : at + size] for at in range(0, len(cells), size)]
            return
        cell, options = blanks[0], every
        for blank in blanks:
            if (own := candidates(blank)).bit_count() < options.bit_count():
                cell, options = blank, own
                if own.bit_count() < 2:
                    break
        guesses += options.bit_count() > 1
        if bug == "gives up after 200 guesses" and guesses > 200:
            return
        for digit in (digit for digit in range(1, size + 1) if options >> digit & 1):
            cells[cell] = digit
            toggle(cell, digit)
            yield from search([other for other in blanks if other != cell])
            if bug != "a guess never undone":
                toggle(cell, digit)

    for cell, digit in enumerate(cells):
        checked = {"givens never checked": [], "givens checked in lines only": houses[cell][:2]}
        if digit and any(used[house] >> digit & 1 for house in checked.get(bug, houses[cell])):
            return
        for house in houses[cell] if digit else ():
            used[house] |= 1 << digit
    blanks = [cell for cell, digit in enumerate(cells) if not digit]
    if bug == "a full grid has no next cell":
        min(blanks)
    yield from search(blanks)


def returning(rows: Rows, bug: str | None) -> Rows | None:
    return next(solutions(rows, bug), None)


def in_place(rows: Rows, bug: str | None) -> bool:
    rows[:] = returning(rows, bug) or []
    return bool(rows)


def on_text(text: str, bug: str | None) -> str:
    cells = [0 if symbol == "." else int(symbol) for symbol in text.upper().strip()]
    rows = returning([cells[at : at + 9] for at in range(0, 81, 9)], bug)
    return "".join(str(digit) for row in rows for digit in row) if rows else "No solution"


def printing(rows: Rows, bug: str | None) -> None:
    print("Solving...")
    for row in returning(rows, bug) or [["This", "one", "is", "impossible"]]:
        print(*row)


def raising(rows: Rows, bug: str | None) -> Rows:
    if not (solved := returning(rows, bug)):
        raise LookupError("no solution")
    return solved


def blanking(rows: Rows, bug: str | None) -> Rows:
    return returning(rows, bug) or [[0] * len(rows)] * len(rows)


def caching(rows: Rows, bug: str | None) -> Rows | None:
    is_lossy = bug == "a cache keyed by where the blanks are"
    key = tuple(bool(digit) if is_lossy else digit for row in rows for digit in row)
    if key not in _answers:
        _answers[key] = returning(rows, bug)
    return _answers[key]


def counting(rows: Rows, bug: str | None) -> int:
    return sum(1 for _ in islice(solutions(rows, bug), _CAPS.get(bug)))


def listing(rows: Rows, bug: str | None) -> list[Rows]:
    found = list(solutions(rows, bug))
    return [found[-1] for _ in found] if bug == "lists one grid, not copies" else found


def diagonal(rows: Rows, bug: str | None) -> Rows | None:
    return next(solutions(rows, bug, diagonals=True), None)


SPECIMENS = [
    Specimen("sudoku", *entry)
    for entry in [
        ("boxes ignored", returning, "invalid"),
        ("the highest digit never tried", on_text, "false_unsolvable"),
        ("givens never checked", in_place, "invalid"),
        ("givens checked in lines only", printing, "invalid"),
        ("a full grid has no next cell", raising, "crash", {"unsolvable_raises": "LookupError"}),
        ("a guess never undone", blanking, "false_unsolvable"),
        ("gives up after 200 guesses", returning, "false_unsolvable"),
        ("boxes on their side", returning, "invalid false_unsolvable", {"sizes": [4, 6]}),
        ("a cache keyed by where the blanks are", caching, "invalid false_unsolvable"),
        ("counts only to two", counting, "wrong_count", {"task": "count"}),
        ("counts only to 1,000", counting, "wrong_count", {"task": "count"}),
        ("lists one grid, not copies", listing, "duplicate", {"task": "all"}),
        ("centre on one diagonal", diagonal, "invalid", {"rules": ["diagonals"]}),
    ]
]
