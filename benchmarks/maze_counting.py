"""Counting paths: `frontier` beside Graphillion on square grids, and `auto` on contest graphs."""

from __future__ import annotations

from collections.abc import Iterator

from kenzan.models.files.reading import load
from kenzan.solvers import solve

from .harness import Figure, benchmark, cpu_timed, peer_module, public_data, run_alone

_CONTEST_SECONDS = 600

# Each contestant has a process to itself, so that its peak memory is its own.
_PROGRAM = """
import time
size = {size}
edges = [
    (node, other)
    for node in range(size * size)
    for other, exists in ((node + 1, (node + 1) % size), (node + size, node + size < size * size))
    if exists
]
{setup}
started = time.process_time()
print({count}, time.process_time() - started)
"""
_FRONTIER = {
    "setup": "from kenzan.models.maze import Maze\n"
    "from kenzan.solvers import solve\n"
    "solve(Maze(grid='SG'), 'frontier', 'count')",
    "count": "solve(Maze(edges=edges, start=0, goal=size * size - 1), 'frontier', 'count').count",
}
_GRAPHILLION = {
    "setup": "from graphillion import GraphSet\nGraphSet.set_universe(edges, traversal='as-is')",
    "count": "GraphSet.paths(0, size * size - 1).len()",
}


@benchmark
def frontier_13x13() -> Iterator[Figure]:
    peer_module("graphillion")
    _across(2, _FRONTIER)  # Compiles, if need be.
    seconds, megabytes = _across(13, _FRONTIER)
    peer_seconds, peer_megabytes = _across(13, _GRAPHILLION)
    detail = f"{seconds:.2f} s against {peer_seconds:.2f} s"
    yield Figure("times faster than Graphillion", peer_seconds / seconds, at_least=3, detail=detail)
    detail = f"{megabytes:.0f} MB against {peer_megabytes:.0f} MB, whole processes"
    yield Figure("share of its memory", megabytes / peer_megabytes, at_most=0.5, detail=detail)


@benchmark
def frontier_14x14() -> Iterator[Figure]:
    seconds, megabytes = _across(14, _FRONTIER)
    yield Figure("CPU seconds", seconds, detail=f"{megabytes:.0f} MB")


@benchmark
def icgca() -> Iterator[Figure]:
    published = _published("maze/icgca/counts.txt")
    counted, details = 0, []
    for name, count in published.items():
        maze = load(public_data(f"maze/icgca/{name}.col"))
        result, seconds = cpu_timed(
            lambda maze=maze: solve(maze, "auto", "count", timeout=_CONTEST_SECONDS)
        )
        if result.complete and result.count != count:
            raise AssertionError(f"graph {name} has {count} paths, not {result.count}")
        counted += result.complete
        details.append(f"{name}: {seconds:.1f}" if result.complete else f"{name}: {result.reason}")
    what = f"of {len(published)} graphs counted by auto within {_CONTEST_SECONDS} s each"
    yield Figure(what, counted, at_least=8, detail="CPU seconds for " + ", ".join(details))


def _published(name: str) -> dict[str, int]:
    lines = public_data(name).read_text().splitlines()
    return {key: int(count) for key, count in map(str.split, lines)}


def _across(size: int, contestant: dict[str, str]) -> tuple[float, float]:
    """CPU seconds and peak megabytes to count the paths across a grid, listed row by row."""
    expected = _published("maze/A007764.txt")[str(size)]
    program = _PROGRAM.format(size=size, **contestant)
    (count, seconds), megabytes = run_alone(program, OMP_NUM_THREADS="1")
    if int(count) != expected:
        raise AssertionError(f"the grid of {size} has {expected} paths, not {count}")
    return float(seconds), megabytes
