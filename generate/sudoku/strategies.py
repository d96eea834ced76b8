"""A Hypothesis strategy for sudoku."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from hypothesis import strategies as st

from ...models import InputError, Sudoku
from ...solvers import solve
from ..assumptions import having


@st.composite
def sudokus(
    draw: st.DrawFn, size: int = 9, *, rules: Sequence[Any] = (), solvable: bool | None = None
) -> Sudoku:
    """Grids with any number of solutions. They shrink towards a full grid."""
    empty = Sudoku(size=size, rules=tuple(rules))
    cells = draw(_full_grids(empty))
    places = st.integers(0, size * size - 1)
    for cell in draw(st.lists(places, max_size=size * size * 2 // 3)):
        cells[cell] = 0
    if not solvable:
        slips = st.lists(
            st.tuples(places, st.integers(1, size - 1)), min_size=solvable is False, max_size=2
        )
        for cell, shift in draw(slips):
            cells[cell] = (cells[cell] + shift - 1) % size + 1
    puzzle = Sudoku.from_cells(cells, rules=rules)
    return puzzle if solvable else having(puzzle, solvable, "cpsat")


@st.composite
def _full_grids(draw: st.DrawFn, empty: Sudoku) -> list[int]:
    size, (height, width) = empty.size, empty.box
    if empty.rules:
        result = solve(empty, "cpsat", "one", seed=draw(st.integers(0, 99)))
        if not result.solutions:
            raise InputError("no grid keeps these rules")
        return [digit for row in result.solutions[0]["grid"] for digit in row]

    def order(band: int) -> list[int]:
        firsts = draw(st.permutations(range(0, size, band)))
        return [first + line for first in firsts for line in draw(st.permutations(range(band)))]

    digits, rows, columns = draw(st.permutations(range(1, size + 1))), order(height), order(width)
    return [digits[(r % height * width + r // height + c) % size] for r in rows for c in columns]
