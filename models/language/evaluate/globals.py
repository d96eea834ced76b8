"""What the global constraints mean on plain values. None of this is shared with the model."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from typing import Any, TypeVar

from ..parse.limits import StepCounter

Node = TypeVar("Node")
Cell = tuple[int, int]
Grid = Sequence[Sequence[Any]]


def _components(nodes: Iterable[Node], pairs: Iterable[tuple[Node, Node]]) -> list[list[Node]]:
    """The groups that the nodes fall into. A pair joins two of them, or else is ignored."""
    unseen: dict[Node, list[Node]] = {node: [] for node in nodes}
    for a, b in pairs:
        if a in unseen and b in unseen:
            unseen[a].append(b)
            unseen[b].append(a)
    groups = []
    while unseen:
        first, pending = unseen.popitem()
        groups.append([first])
        while pending:
            if (node := pending.pop()) in unseen:
                groups[-1].append(node)
                pending += unseen.pop(node)
    return groups


def _by_cell(steps: StepCounter, grid: Grid) -> dict[Cell, Any]:
    steps.spend(sum(map(len, grid)))
    return {(r, c): item for r, row in enumerate(grid) for c, item in enumerate(row)}


def _side_by_side(cells: dict[Cell, Any]) -> list[tuple[Cell, Cell]]:
    return [((r, c), to) for r, c in cells for to in ((r, c + 1), (r + 1, c)) if to in cells]


def _connected(steps: StepCounter, items: Any, edges: Any = None) -> bool:
    nodes: dict[Any, Any]
    if edges is None:
        nodes = _by_cell(steps, items)
        pairs = _side_by_side(nodes)
    else:
        nodes = dict(enumerate(items))
        pairs = [(i, j) for i, j, *present in edges if all(present)]
    return len(_components((node for node in nodes if nodes[node]), pairs)) <= 1


def _group_sum(steps: StepCounter, grid: Grid, amounts: Grid) -> Grid:
    cells, sums = _by_cell(steps, grid), {}
    for group in _components(
        cells, [(a, b) for a, b in _side_by_side(cells) if cells[a] == cells[b]]
    ):
        sums |= dict.fromkeys(group, sum(amounts[r][c] for r, c in group))
    return tuple(tuple(sums[r, c] for c in range(len(row))) for r, row in enumerate(grid))


def _group_size(steps: StepCounter, grid: Grid) -> Grid:
    return _group_sum(steps, grid, [[1] * len(row) for row in grid])


def _loop(steps: StepCounter, across: Grid, down: Grid) -> bool:
    for r, row in enumerate(across):  # point by point, so that a partial answer fails early
        for c in range(len(row) + 1):
            around = [
                *row[max(c - 1, 0) : c + 1],
                *(each[c] for each in down[max(r - 1, 0) : r + 1]),
            ]
            if sum(map(bool, around)) not in (0, 2):
                return False
    lines = [((r, c), (r, c + 1)) for (r, c), on in _by_cell(steps, across).items() if on]
    lines += [((r, c), (r + 1, c)) for (r, c), on in _by_cell(steps, down).items() if on]
    return len(_components({point for line in lines for point in line}, lines)) == 1


def _circuit(steps: StepCounter, successors: Sequence[int]) -> bool:
    indices = list(range(len(successors)))
    return sorted(successors) == indices and len(_components(indices, enumerate(successors))) <= 1


def _inverse(steps: StepCounter, a: Sequence[int], b: Sequence[int]) -> bool:
    return set(enumerate(a)) == {(i, j) for j, i in enumerate(b)}


def _no_overlap(steps: StepCounter, starts: Sequence[int], lengths: Sequence[int]) -> bool:
    steps.spend(len(starts) ** 2 // 2)
    spans = [(start, start + length) for start, length in zip(starts, lengths, strict=True)]
    apart = all(one[1] <= other[0] or other[1] <= one[0] for one, other in combinations(spans, 2))
    return apart and all(length >= 0 for length in lengths)


def _cumulative(
    steps: StepCounter,
    starts: Sequence[int],
    lengths: Sequence[int],
    demands: Sequence[int],
    capacity: int,
) -> bool:
    steps.spend(len(starts) ** 2)
    tasks = list(zip(starts, lengths, demands, strict=True))
    return all(amount >= 0 for amount in (*lengths, *demands, capacity)) and all(
        sum(demand for start, length, demand in tasks if start <= time < start + length) <= capacity
        for time in starts
    )


def _runs(steps: StepCounter, items: Sequence[Any]) -> tuple[int, ...]:
    return tuple(map(len, "".join("#" if item else " " for item in items).split()))


def _neighbours(steps: StepCounter, grid: Grid, r: int, c: int) -> tuple[Any, ...]:
    if r not in range(len(grid)) or c not in range(len(grid[r])):
        raise IndexError("there is no such cell")
    return tuple(
        grid[i][j]
        for i in range(max(r - 1, 0), min(r + 2, len(grid)))
        for j in range(max(c - 1, 0), min(c + 2, len(grid[i])))
        if abs(i - r) + abs(j - c) == 1
    )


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
