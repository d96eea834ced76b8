"""The global constraints, called from a rule. Each checks its arguments and calls the model's."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ...core import functions
from ...core.expressions import Call, Expr, Value, Var, all_of, any_of, bounds, variables_of
from ...errors import InputError
from ..parse.limits import HEAVY_STEP
from .lists import spread
from .values import RunList, Translation, collect, members, sequence, truth, whole


def _plain(condition: Expr) -> Value:
    """A known truth value as Python's own, so that `if` and `or` can skip a branch."""
    if not isinstance(condition, Call) or Var in map(type, condition.args):
        return condition
    return condition if variables_of(condition) else bool(condition.evaluate(()))


def _numbers(items: Any) -> list[Value]:
    return [*map(whole, sequence(items))]


def _grid(state: Translation, grid: Any, read: Callable[[Any], Value]) -> list[list[Value]]:
    rows = [sequence(row) for row in sequence(grid)]
    state.spend(HEAVY_STEP * sum(map(len, rows)))
    return [[*map(read, row)] for row in rows]


def _labels(state: Translation, grid: Any) -> list[list[Value]]:
    """A grid of numbers. One with no variables may hold anything, such as regions' letters."""
    if any(isinstance(item, Expr) for row in sequence(grid) for item in sequence(row)):
        return _grid(state, grid, whole)
    numbers: dict[Any, int] = {}
    return _grid(state, grid, lambda item: numbers.setdefault(_constant(item), len(numbers)))


def _constant(item: Any) -> Any:
    return item if item is None or isinstance(item, str) else whole(item)


def _connected(state: Translation, items: Any, edges: Any = None) -> Value:
    if edges is None:
        return _plain(functions.connected(_grid(state, items, truth)))
    read = []
    for is_listed, edge in members(edges):
        if len(edge := sequence(edge)) not in (2, 3):
            raise InputError(f"an edge is (i, j) or (i, j, present), not a list of {len(edge)}")
        read.append((*_numbers(edge[:2]), all_of((is_listed, *map(truth, edge[2:])))))
    return _plain(functions.connected(map(truth, sequence(items)), read))


def _group_size(state: Translation, grid: Any) -> Any:
    return tuple(map(tuple, functions.group_size(_labels(state, grid))))


def _group_sum(state: Translation, grid: Any, amounts: Any) -> Any:
    sums = functions.group_sum(_labels(state, grid), _grid(state, amounts, whole))
    return tuple(map(tuple, sums))


def _loop(state: Translation, across: Any, down: Any) -> Value:
    return _plain(functions.loop(_grid(state, across, truth), _grid(state, down, truth)))


def _circuit(state: Translation, successors: Any) -> Value:
    state.spend(len(sequence(successors)) ** 2)
    return _plain(functions.circuit(_numbers(successors)))


def _inverse(state: Translation, a: Any, b: Any) -> Value:
    state.spend(len(sequence(a)) ** 2)
    return _plain(functions.inverse(_numbers(a), _numbers(b)))


def _no_overlap(state: Translation, starts: Any, lengths: Any) -> Value:
    state.spend(len(sequence(starts)) ** 2 // 2)
    return _plain(functions.no_overlap(_numbers(starts), _numbers(lengths)))


def _cumulative(
    state: Translation, starts: Any, lengths: Any, demands: Any, capacity: Any
) -> Value:
    state.spend(len(sequence(starts)) ** 2)
    tasks = map(_numbers, (starts, lengths, demands))
    return _plain(functions.cumulative(*tasks, capacity=whole(capacity)))


def _runs(state: Translation, items: Any) -> Any:
    length, line = spread(items, state)
    cells = [*map(truth, line)]
    if isinstance(length, Expr):
        cells = [all_of((place < length, cell)) for place, cell in enumerate(cells)]
    lengths = functions.runs(cells)
    if any(isinstance(cell, Expr) for cell in cells):
        return RunList(lengths, lambda other: _plain(lengths == _numbers(other)))
    return collect(lengths.members())


def _neighbours(state: Translation, grid: Any, r: Any, c: Any) -> Any:
    rows = [sequence(row) for row in sequence(grid)]
    if isinstance(r, int) and isinstance(c, int) and 0 <= r < len(rows) and 0 <= c < len(rows[r]):
        return functions.neighbours(rows, r, c)
    (top, bottom), (left, right) = bounds(whole(r)), bounds(whole(c))
    near = [
        (i, j)
        for i in range(max(top - 1, 0), min(bottom + 2, len(rows)))
        for j in range(max(left - 1, 0), min(right + 2, len(rows[i])))
    ]
    state.spend(len(near))
    is_inside = any_of(all_of((r == i, c == j)) for i, j in near)
    state.require(is_inside, "it takes the neighbours of a cell outside the grid")
    return collect((abs(r - i) + abs(c - j) == 1, rows[i][j]) for i, j in near)


GLOBALS: dict[str, Callable[..., Any]] = {
    "circuit": _circuit,
    "connected": _connected,
    "cumulative": _cumulative,
    "group_size": _group_size,
    "group_sum": _group_sum,
    "inverse": _inverse,
    "loop": _loop,
    "neighbours": _neighbours,
    "no_overlap": _no_overlap,
    "runs": _runs,
}
