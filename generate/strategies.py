"""Hypothesis strategies for each kind of puzzle. They need the package `hypothesis`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from hypothesis import assume
from hypothesis import strategies as st

from ..models import InputError, Maze, Sliding, Sudoku
from ..models.sliding.invariants import goal_is_reachable
from ..solvers import solve
from .sliding.generator import solved_board

__all__ = ["mazes", "sliding_puzzles", "sudokus"]

_SECONDS_TO_DECIDE = 10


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
    return puzzle if solvable else _having(puzzle, solvable, "cpsat")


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


@st.composite
def sliding_puzzles(
    draw: st.DrawFn,
    height: int = 3,
    width: int = 3,
    *,
    goal: Any = "standard",
    rules: Sequence[Any] = (),
    solvable: bool | None = None,
) -> Sliding:
    """Boards in any arrangement. They shrink towards the goal."""
    solved = solved_board(height, width, goal=goal, rules=rules)
    tiles = list(draw(st.permutations(solved.target)))

    def arranged() -> Sliding:
        return solved.replace(board=[tiles[at : at + width] for at in range(0, len(tiles), width)])

    if solvable is not None and len(tiles) > 2 and goal_is_reachable(arranged()) != solvable:
        one, other = [cell for cell, tile in enumerate(tiles) if tile][-2:]
        tiles[one], tiles[other] = tiles[other], tiles[one]
    return _having(arranged(), solvable, "auto")


@st.composite
def mazes(
    draw: st.DrawFn,
    max_nodes: int = 8,
    *,
    types: Sequence[str | None] = (None,),
    max_weight: int | None = None,
    directed: bool = False,
    rules: Sequence[Any] = (),
    solvable: bool | None = None,
) -> Maze:
    """Graphs on the nodes 1, 2, 3 and so on, with loops and parallel edges."""
    nodes = st.integers(1, draw(st.integers(1, max_nodes)))
    weights = st.just(1) if max_weight is None else st.integers(0, max_weight)
    edge = st.tuples(nodes, nodes, st.sampled_from(types), weights)
    keys = {"start": 1, "goal": draw(nodes), "edges": draw(st.lists(edge, max_size=3 * max_nodes))}
    if solvable is False:
        assume(keys["goal"] != 1)
    try:
        maze = Maze(directed=directed, rules=tuple(rules), **keys)
    except InputError as error:
        assume("unknown node" not in error.cause)  # a rule names one that was not drawn
        raise
    return _having(maze, solvable, "dfs")


def _having(puzzle: Any, solvable: bool | None, solver: str) -> Any:
    if solvable is not None:
        result = solve(puzzle, solver, "one", timeout=_SECONDS_TO_DECIDE)
        assume(result.status == ("solved" if solvable else "unsolvable"))
    return puzzle
