"""Maze searches: against igraph and CP-SAT, on the hard family, and on large grids."""

from __future__ import annotations

import random
import tracemalloc
from collections.abc import Iterator
from functools import partial
from statistics import geometric_mean

from kenzan.generate.maze.generator import hard_maze, open_grid
from kenzan.solvers import solve

from .harness import Figure, benchmark, cpu_timed, peer_module


@benchmark
def maze_listing() -> Iterator[Figure]:
    lattice = peer_module("igraph").Graph.Lattice([6, 6], circular=False)
    maze = open_grid(random.Random(0), 6, 6)
    solve(maze, "pruned", "unique")  # compiles
    listed, theirs = cpu_timed(lambda: len(lattice.get_all_simple_paths(0, 35)), repeats=2)
    result, ours = cpu_timed(lambda: solve(maze, "pruned", "count"), repeats=2)
    assert result.count == listed
    what = "pruned counts the 6x6 grid's paths: times faster than igraph lists them"
    yield Figure(what, theirs / ours, at_least=5, detail=f"{ours:.2f} s against {theirs:.2f} s")


@benchmark
def maze_shortest_typed() -> Iterator[Figure]:
    ratios = []
    for seed in range(10):
        maze = hard_maze(random.Random(seed), 20, 0.55)
        for solver in ("pruned", "cpsat"):
            solve(maze, solver, "best", timeout=0)  # compiles and imports
        searched, ours = cpu_timed(partial(solve, maze, "pruned", "best"), repeats=3)
        modelled, theirs = cpu_timed(partial(solve, maze, "cpsat", "best"))
        assert searched.complete and modelled.complete and searched.cost == modelled.cost
        ratios.append(theirs / ours)
    what = "pruned on shortest typed paths, ten 20x20 mazes: times faster than cpsat"
    detail = f"geometric mean; from {min(ratios):.0f} to {max(ratios):.0f}"
    yield Figure(what, geometric_mean(ratios), at_least=10, detail=detail)


@benchmark
def maze_hard() -> Iterator[Figure]:
    mazes = [hard_maze(random.Random(seed), 70) for seed in range(20)]
    for task, verb in (("one", "decides"), ("best", "proves a shortest path, or none, on")):
        results = [solve(maze, "auto", task, timeout=10) for maze in mazes]
        assert all(result.status != "error" for result in results)
        refuted = [m for m, r in zip(mazes, results, strict=True) if r.status == "unsolvable"]
        if task == "one":  # solutions are verified anyway; refutations need a second opinion
            assert not any(solve(maze, "cpsat", task, timeout=10).solutions for maze in refuted)
        detail = f"{len(refuted)} unsolvable; slowest {max(r.seconds for r in results):.2f} s"
        what = f"auto {verb} this many of 20 hard 70x70 mazes, within 10 s each"
        yield Figure(what, sum(result.complete for result in results), at_least=18, detail=detail)


@benchmark
def maze_growth() -> Iterator[Figure]:
    def cross(size: int) -> None:
        assert solve(open_grid(random.Random(0), size, size)).cost == 2 * (size - 1)

    def peak_bytes(size: int) -> int:
        tracemalloc.start()
        cross(size)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return peak

    (_, small), (_, large) = cpu_timed(partial(cross, 100), 3), cpu_timed(partial(cross, 1000), 3)
    what = "for each cell, 1000x1000 over 100x100"
    yield Figure(f"time {what}", large / small / 100, detail=f"{large:.2f} s against {small:.3f} s")
    small, large = peak_bytes(100) / 1e6, peak_bytes(1000) / 1e6
    yield Figure(
        f"memory {what}", large / small / 100, detail=f"{large:.0f} against {small:.1f} MB"
    )
