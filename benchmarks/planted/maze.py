"""Maze solvers with planted bugs."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from heapq import heappop, heappush
from itertools import islice
from typing import Any

from .specimen import Specimen

Arcs = list[tuple[str, str, str | None]]
Path = list[str]

_dead_ends: set[str] = set()


def breadth_first(graph: Mapping[Any, Any], start: Any, goal: Any, bug: str | None) -> Path | None:
    parents, queue = {start: None}, deque([start])
    while queue:
        node = queue.pop() if bug == "a stack for a queue" else queue.popleft()
        if node == goal and (node != start or bug != "the goal tested only after a step"):
            path = [node]
            while parents[path[-1]] is not None:
                path.append(parents[path[-1]])
            return path[::-1]
        for other in graph[node]:
            if other not in parents:
                parents[other] = node
                queue.append(other)
    return None


def on_arcs(arcs: Arcs, start: str, goal: str, bug: str | None) -> Path | None:
    graph = defaultdict(list)
    for tail, head, _ in arcs:
        graph[tail].append(head)
    return breadth_first(dict(graph) if bug == "a start with no edges" else graph, start, goal, bug)


def without_ends(arcs: Arcs, start: str, goal: str, bug: str | None) -> Path | None:
    path = on_arcs(arcs, start, goal, bug)
    return path and path[1:-1]


def backwards(graph: dict[str, Path], start: str, goal: str, bug: str | None) -> Path:
    def search(node: str) -> Path:
        seen.add(node)
        if node == goal:
            return [node]
        for other in graph[node]:
            if other not in seen and (path := search(other)):
                return [*path, node]
        return []

    seen: set[str] = set()
    if bug == "recursion on a long corridor":
        return search(start)
    return (breadth_first(graph, start, goal, bug) or [])[::-1]


def on_grid(grid: list[list[int]], start: Any, goal: Any, bug: str | None) -> Path | None:
    height, width = len(grid), len(grid if bug == "the grid taken for a square" else grid[0])
    cells = {(r, c) for r in range(height) for c in range(width) if grid[r][c : c + 1] == [0]}
    graph = {
        (r, c): sorted(cells & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)})
        for r, c in {start, *cells}
    }
    return breadth_first(graph, start, goal, bug)


def dijkstra(graph: dict[str, dict], start: str, goal: str, bug: str | None) -> Path | None:
    queue, done = [(0, [start])], set()
    while queue:
        cost, path = heappop(queue)
        if path[-1] == goal:
            return path
        if path[-1] not in done:
            done.add(path[-1])
            for other, weight in graph[path[-1]].items():
                if other == goal and bug == "stops when the goal is first seen":
                    return [*path, goal]
                step = int(weight) if bug == "weights cut to whole numbers" else weight
                heappush(queue, (cost + step, [*path, other]))
    return None


def paths(
    arcs: Arcs, start: str, goal: str, bug: str | None, cycle: Sequence[str] = ()
) -> Iterator[Path]:
    """Every simple path whose types follow the cycle, depth first."""
    exits = defaultdict(list)
    for tail, head, label in arcs:
        exits[tail].append((head, label))
    stack, seen = [[start]], set()
    while stack:
        if (node := (path := stack.pop())[-1]) == goal:
            yield path
            continue
        if node in seen:
            continue
        if bug in ("visited nodes never unmarked", "a visited set that ignores the edge type"):
            seen.add(node)
        for other, label in exits[node]:
            fits = not cycle or label == cycle[(len(path) - 1) % len(cycle)]
            fits |= bug == "the order skipped on the last edge" and other == goal
            if fits and other not in path[bug == "the start never marked" :]:
                stack.append([*path, other])


def all_paths(arcs: Arcs, start: str, goal: str, bug: str | None) -> Iterator[Path]:
    if bug == "arcs added in both directions again":
        arcs = arcs + [(head, tail, label) for tail, head, label in arcs]
    return paths(arcs, start, goal, bug)


def all_in_order(arcs: Arcs, start: str, goal: str, bug: str | None) -> list[Path] | None:
    return list(paths(arcs, start, goal, bug, "ABC")) or None


def one_in_order(arcs: Arcs, start: str, goal: str, bug: str | None) -> str:
    return " -> ".join(next(paths(arcs, start, goal, bug, "ABC"), ["no path"]))


def counting(arcs: Arcs, start: str, goal: str, bug: str | None) -> int:
    most = 1000 if bug == "stops counting at 1,000" else None
    return sum(1 for _ in islice(paths(arcs, start, goal, bug), most))


def remembering(arcs: Arcs, start: str, goal: str, bug: str | None) -> Path | None:
    if bug != "dead ends kept between calls":
        _dead_ends.clear()
    path = on_arcs([arc for arc in arcs if arc[1] not in _dead_ends], start, goal, bug)
    _dead_ends.update([] if path else [start])
    return path


_CYCLE = {"rules": [{"cycle": ["A", "B", "C"]}]}

SPECIMENS = [
    Specimen("maze", *entry)
    for entry in [
        ("a start with no edges", on_arcs, "crash"),
        ("the goal tested only after a step", without_ends, "false_unsolvable"),
        ("a stack for a queue", without_ends, "suboptimal", {"task": "best"}),
        ("recursion on a long corridor", backwards, "crash"),
        ("the grid taken for a square", on_grid, "false_unsolvable"),
        ("stops when the goal is first seen", dijkstra, "suboptimal", {"task": "best"}),
        ("visited nodes never unmarked", counting, "wrong_count", {"task": "count"}),
        ("weights cut to whole numbers", dijkstra, "suboptimal", {"task": "best"}),
        ("stops counting at 1,000", counting, "wrong_count", {"task": "count"}),
        ("the start never marked", all_paths, "invalid", {"task": "all"}),
        ("arcs added in both directions again", all_paths, "duplicate", {"task": "all"}),
        ("the order skipped on the last edge", all_in_order, "invalid", _CYCLE | {"task": "all"}),
        ("a visited set that ignores the edge type", one_in_order, "false_unsolvable", _CYCLE),
        ("dead ends kept between calls", remembering, "false_unsolvable"),
    ]
]
