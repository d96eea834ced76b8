"""The global constraints and functions, as a model's author calls them. Indices count from 0."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from ..errors import InputError, brief
from .arrays import Array
from .conditions import as_condition
from .constraints import (
    Connected,
    Cumulative,
    GroupSums,
    Inverse,
    LexLess,
    Loop,
    NoOverlap,
    Runs,
    Streaks,
    Tour,
)
from .expressions import Expr, Value, all_of, any_of, element, is_condition, negation, total

T = TypeVar("T")
Grid = Iterable[Iterable[Value]]


def connected(items: Iterable[Any], edges: Iterable[Sequence[Any]] | None = None) -> Expr:
    """True when the true cells of a grid form at most one side-by-side group.

    With `edges`, the items are a graph's nodes. An edge is `(i, j)`, or `(i, j, present)`.
    """
    if edges is None:
        nodes, height, width = _cells(items, "connected")
        edges = _grid_edges(height, width)
    else:
        nodes = list(items)
    read = [_edge(edge, len(nodes)) for edge in edges]
    read = [(ends, present) for ends, present in read if present is not False]
    presences = [present for _, present in read]
    args = [*map(_truth, nodes), *(presences if any(p is not True for p in presences) else ())]
    return as_condition(Connected.of(args, len(nodes), tuple(ends for ends, _ in read)))


def group_size(grid: Grid) -> Array:
    """A grid that gives, for each cell, the size of its side-by-side group of equal values."""
    cells, height, width = _cells(grid, "group_size")
    return _group_sums(cells, [1] * len(cells), height, width)


def group_sum(grid: Grid, amounts: Grid) -> Array:
    """A grid that gives, for each cell, the sum of the amounts over its group of equal values."""
    cells, *shape = _cells(grid, "group_sum")
    weights, *other = _cells(amounts, "group_sum")
    if shape != other:
        raise InputError("group_sum() needs two grids of the same shape")
    return _group_sums(cells, weights, *shape)


def loop(across: Grid, down: Grid) -> Expr:
    """True when the true edges between a grid of points form exactly one closed loop.

    `across[r][c]` joins point (r, c) to the one on its right, and `down[r][c]` to the one below.
    """
    flat, height, gaps = _cells(across, "loop")
    upright, *shape = _cells(down, "loop")
    width = gaps + 1
    if shape != [height - 1, width] and (height > 1 or upright):
        wanted = f"{height - 1} by {width}, not {shape[0]} by {shape[1]}"
        raise InputError(f"in loop(), `across` is {height} by {gaps}, so `down` must be {wanted}")
    edges = _grid_edges(height, width)
    return as_condition(Loop.of(map(_truth, (*flat, *upright)), height * width, edges))


def circuit(successors: Iterable[Value]) -> Expr:
    """True when following the successors from any index visits them all and returns."""
    return as_condition(Tour.of(successors))


def inverse(a: Iterable[Value], b: Iterable[Value]) -> Expr:
    """True when both are permutations of the indices, and `a[i] == j` just when `b[j] == i`."""
    return as_condition(Inverse.of(_joined("inverse", a, b)))


def no_overlap(starts: Iterable[Value], lengths: Iterable[Value]) -> Expr:
    """True when no length is negative, and of any two tasks one ends by the other's start."""
    return as_condition(NoOverlap.of(_joined("no_overlap", starts, lengths)))


def cumulative(
    starts: Iterable[Value], lengths: Iterable[Value], demands: Iterable[Value], capacity: Value
) -> Expr:
    """True when no length or demand is negative, and the running tasks never pass the capacity."""
    return as_condition(Cumulative.of([*_joined("cumulative", starts, lengths, demands), capacity]))


def lex_less(a: Iterable[Value], b: Iterable[Value], *, or_equal: bool = False) -> Expr:
    """True when `a < b`, or `a <= b`, as Python compares lists."""
    first, second = list(a), list(b)
    if len(first) != len(second):
        or_equal = len(first) < len(second)
    return as_condition(LexLess.of([*first[: len(second)], *second[: len(first)]], or_equal))


def neighbours(grid: Sequence[Sequence[T]], r: int, c: int) -> tuple[T, ...]:
    """The items side by side with `grid[r][c]`, in reading order."""

    def has(row: int, column: int) -> bool:
        return 0 <= row < len(grid) and 0 <= column < len(grid[row])

    if not has(r, c):
        raise InputError(f"neighbours() cannot find row {r}, column {c} in this grid")
    beside = ((r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c))
    return tuple(grid[row][column] for row, column in beside if has(row, column))


def runs(items: Iterable[Value]) -> RunLengths:
    """The lengths of the runs of true items, to compare with a list: `runs(line) == [3, 1]`."""
    return RunLengths(items)


class RunLengths:
    """A list whose length depends on variables: the lengths of a line's runs."""

    def __init__(self, items: Iterable[Value]) -> None:
        self._line = [*map(_truth, items)]

    def members(self) -> list[tuple[Value, Value]]:
        """For each place, whether a run ends there, and that run's length."""
        pairs = zip(self._line, [*self._line[1:], False], strict=False)
        ends = [all_of((here, negation(after))) for here, after in pairs]
        return list(zip(ends, Streaks()(self._line), strict=True))

    def __eq__(self, other: Iterable[Value]) -> Expr:  # pyright: ignore[reportIncompatibleMethodOverride]
        lengths: list[Any] = list(other)
        if not any(isinstance(length, Expr) for length in lengths):
            fits = min(lengths, default=1) >= 1 and sum(lengths) <= len(self._line)
            return as_condition(fits and Runs.of(self._line, tuple(map(operator.index, lengths))))
        members, padded = self.members(), lengths + [0] * len(self._line)
        ends = [end for end, _ in members]
        agree = (
            any_of((negation(end), element(padded, total(ends[:place])) == length))
            for place, (end, length) in enumerate(members)
        )
        return as_condition(all_of((total(ends) == len(lengths), *agree)))

    def __ne__(self, other: Iterable[Value]) -> Expr:  # pyright: ignore[reportIncompatibleMethodOverride]
        return as_condition(negation(self == other))


def _truth(value: Value) -> Value:
    if isinstance(value, Expr):
        return value if is_condition(value) else value != 0
    return bool(operator.index(value))


def _cells(grid: Iterable[Any], function: str) -> tuple[list[Any], int, int]:
    """The cells in reading order, the height and the width."""
    rows = [list(row) if isinstance(row, Iterable) else None for row in grid]
    widths = {len(row) for row in rows if row is not None}
    if len(widths) > 1 or any(row is None for row in rows):
        raise InputError(f"{function}() needs a grid: a list of rows of one length")
    return [cell for row in rows for cell in row or ()], len(rows), max(widths, default=0)


def _grid_edges(height: int, width: int) -> tuple[tuple[int, int], ...]:
    """Pairs of side-by-side cells: all those across, and then all those down."""
    cells = range(height * width)
    across = [(cell, cell + 1) for cell in cells if (cell + 1) % width]
    return (*across, *zip(cells, cells[width:], strict=False))


def _edge(edge: Sequence[Any], size: int) -> tuple[tuple[int, int], Value]:
    if not isinstance(edge, Sequence) or len(edge) not in (2, 3):
        raise InputError(f"an edge is (i, j) or (i, j, present), not {brief(edge)}")
    for end in edge[:2]:
        if isinstance(end, Expr) or end not in range(size):
            raise InputError(f"an edge's ends are constants from 0 to {size - 1}, not {brief(end)}")
    return (int(edge[0]), int(edge[1])), _truth(edge[2]) if len(edge) == 3 else True


def _group_sums(cells: list[Value], amounts: list[Value], height: int, width: int) -> Array:
    sums = GroupSums(_grid_edges(height, width))((*cells, *amounts))
    return Array(Array(sums[row * width : (row + 1) * width]) for row in range(height))


def _joined(function: str, *lists: Iterable[Value]) -> list[Value]:
    read = [list(each) for each in lists]
    if len(set(map(len, read))) > 1:
        lengths = " and ".join(str(len(each)) for each in read)
        raise InputError(f"{function}() needs lists of one length, not {lengths}")
    return [value for each in read for value in each]
